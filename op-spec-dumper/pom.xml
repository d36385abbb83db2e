<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>typedmx-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>op-spec-dumper</artifactId>
  <name>TypedMX spec dumper</name>
  <description>Writes what a libmxnet's registries say as JSON.</description>

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>
</project>
