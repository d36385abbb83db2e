<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>typedmx-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>mxnet-onnx</artifactId>
  <name>TypedMX ONNX export</name>
  <description>Exports the models of either API to ONNX.</description>

  <dependencies>
    <!-- The user chooses the line. -->
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
      <version>4.36.2</version>
    </dependency>

    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-api-1.9</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>codegen-processor</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>onnxruntime</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.testing.compile</groupId>
      <artifactId>compile-testing</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The tests use the API's tester of programs and its recorded calls, which javac finds there. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>add-test-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>../src/test/java</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <testIncludes>
                <include>dev/typedmx/onnx/**</include>
              </testIncludes>
              <implicit>class</implicit>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The same classes run once on each line. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <workingDirectory>${project.basedir}/..</workingDirectory>
          <includes>
            <include>dev/typedmx/onnx/*Test.java</include>
          </includes>
          <environmentVariables>
            <ORT_DISABLE_TELEMETRY>1</ORT_DISABLE_TELEMETRY>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <classpathDependencyExcludes>dev.typedmx:mxnet-api-1.9,dev.typedmx:mxnet-native-1.9-linux-x86_64</classpathDependencyExcludes>
              <systemPropertyVariables>
                <mxnet.library>${mxnet.library}</mxnet.library>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <id>line-1.9</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <classpathDependencyExcludes>dev.typedmx:mxnet-api,dev.typedmx:mxnet-native-2.0-linux-x86_64</classpathDependencyExcludes>
              <reportNameSuffix>1.9</reportNameSuffix>
              <systemPropertyVariables>
                <mxnet.library>${mxnet.library.1.9}</mxnet.library>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <!-- All but one of its classes are public only to each other. -->
          <doclint>all,-missing</doclint>
          <legacyMode>true</legacyMode>
          <sourceFileExcludes>
            <exclude>module-info.java</exclude>
          </sourceFileExcludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
