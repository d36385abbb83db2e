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

  <properties>
    <!-- These tests race with the optimizing compiler and the collector that users have. -->
    <test.jvm/>
  </properties>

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
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
    </dependency>
    <!-- ArchUnit's logger warns unless it has a provider. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>wheel-fetcher</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The native artifacts depend on this module, so its tests make a bundle of their own: see TestBundle. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>fetch-libmxnet</id>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <skip>${skipTests}</skip>
              <mainClass>dev.typedmx.wheel.WheelFetcher</mainClass>
              <classpathScope>test</classpathScope>
              <arguments>
                <argument>2.0</argument>
                <argument>linux-x86_64</argument>
                <argument>${mxnet.wheels}</argument>
                <argument>${project.build.testOutputDirectory}/dev/typedmx/internal/load/bundle</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Most of the time goes into waiting for child JVMs. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <additionalOptions>
            <option>-Xdoclint/package:-dev.typedmx.internal.*</option>
          </additionalOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
