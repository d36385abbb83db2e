<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>mxnet-native-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mxnet-native-vips-linux-aarch64</artifactId>
  <name>TypedMX natives: libvips, Linux AArch64</name>
  <description>Its makers' build of libvips, which decodes pictures. META-INF/NOTICE lists the licences of its parts.</description>

  <licenses>
    <license>
      <name>LGPL-3.0-or-later</name>
      <url>https://www.gnu.org/licenses/lgpl-3.0.html</url>
      <distribution>repo</distribution>
      <comments>libvips, a shared library that users may replace. META-INF/NOTICE has the licences of its other parts.</comments>
    </license>
  </licenses>

  <properties>
    <wheel.line>vips</wheel.line>
    <wheel.platform>linux-aarch64</wheel.platform>
    <bundle.folder>dev/typedmx/natives/vips/linux/aarch64</bundle.folder>
  </properties>
</project>
