<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>typedmx-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mxnet-runtime</artifactId>
  <name>TypedMX runtime</name>
  <description>Loads libmxnet, owns its handles and calls it safely.</description>

  <dependencies>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.19.1</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
  </dependencies>
</project>
