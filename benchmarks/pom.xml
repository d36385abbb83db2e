<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>typedmx-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <name>TypedMX benchmarks</name>
  <description>Names the jars that the script "run" needs, and lints the Java sides.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>1.37</version>
    </dependency>
    <dependency>
      <groupId>ai.djl.mxnet</groupId>
      <artifactId>mxnet-engine</artifactId>
      <version>0.36.0</version>
    </dependency>
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>onnxruntime</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>installed</id>
      <activation>
        <property>
          <name>!ownClassPath</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.typedmx</groupId>
          <artifactId>mxnet-api</artifactId>
          <version>${project.version}</version>
        </dependency>
        <dependency>
          <groupId>dev.typedmx</groupId>
          <artifactId>mxnet-onnx</artifactId>
          <version>${project.version}</version>
        </dependency>
        <dependency>
          <groupId>dev.typedmx</groupId>
          <artifactId>codegen-processor</artifactId>
          <version>${project.version}</version>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
    </profile>
    <!-- What linting can do without. -->
    <profile>
      <id>measure</id>
      <dependencies>
        <dependency>
          <groupId>org.openjdk.jmh</groupId>
          <artifactId>jmh-generator-annprocess</artifactId>
          <version>1.37</version>
        </dependency>
        <dependency>
          <groupId>ai.djl.mxnet</groupId>
          <artifactId>mxnet-native-mkl</artifactId>
          <version>1.9.1</version>
          <classifier>linux-x86_64</classifier>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
