<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>mxnet-api-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mxnet-api-1.9</artifactId>
  <name>TypedMX API for MXNet 1.9</name>
  <description>All of Apache MXNet 1.9.1 as typed, documented Java.</description>

  <properties>
    <line>1.9</line>
    <line.library>${mxnet.library.1.9}</line.library>
    <!-- Error Prone sees the shared sources in line-2.0. Here it checks only this module's own. -->
    <unlinted>(?!.*/line-1.9/src/).*</unlinted>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-native-1.9-linux-x86_64</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
