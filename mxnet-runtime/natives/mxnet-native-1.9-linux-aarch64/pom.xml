<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>mxnet-native-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mxnet-native-1.9-linux-aarch64</artifactId>
  <name>TypedMX natives: MXNet 1.9, Linux AArch64</name>
  <description>Apache's CPU build of libmxnet 1.9.1, which needs the Arm Performance Libraries. META-INF/NOTICE lists the licences of its parts.</description>

  <properties>
    <wheel.line>1.9</wheel.line>
    <wheel.platform>linux-aarch64</wheel.platform>
    <bundle.folder>dev/typedmx/natives/mxnet19/linux/aarch64</bundle.folder>
  </properties>
</project>
