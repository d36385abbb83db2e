<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>typedmx-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mxnet-api</artifactId>
  <name>TypedMX API</name>
  <description>All of Apache MXNet 2.0 as typed, documented Java.</description>

  <properties>
    <lint>-Xlint:all,-processing</lint>
    <stamp.directory>${project.build.directory}/generated-sources/stamp</stamp.directory>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-native-2.0-linux-x86_64</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.1.0</version>
    </dependency>

    <!-- The build tools: "provided" has the reactor build them first, and keeps them from users. -->
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>op-spec-dumper</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>codegen-processor</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>com.google.testing.compile</groupId>
      <artifactId>compile-testing</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>dump-spec</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <!-- The only scope that has both the dumper and the native library. -->
              <classpathScope>test</classpathScope>
              <arguments>
                <argument>--enable-native-access=ALL-UNNAMED</argument>
                <argument>-Dmxnet.library=${mxnet.library}</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>dev.typedmx.dumper.Main</argument>
                <argument>--output=${project.build.directory}/spec.json</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <!-- Maven recompiles only for a changed source, so a source holds the hash of the JSON files. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>stamp-inputs</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <checksum algorithm="SHA-256" totalproperty="hash" todir="${project.build.directory}/stamp" forceoverwrite="true">
                  <fileset dir="${project.basedir}" includes="overrides/**/*.json"/>
                  <fileset file="${project.build.directory}/spec.json"/>
                </checksum>
                <echo file="${project.build.directory}/stamp/Inputs.java">package dev.typedmx.internal.api;

/** The spec and the overrides had the SHA-256 ${hash}. */
final class Inputs {}
</echo>
                <copy todir="${stamp.directory}/dev/typedmx/internal/api" overwrite="true">
                  <fileset file="${project.build.directory}/stamp/Inputs.java">
                    <different targetdir="${stamp.directory}/dev/typedmx/internal/api"/>
                  </fileset>
                </copy>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>add-stamp</id>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${stamp.directory}</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>dev.typedmx</groupId>
                  <artifactId>codegen-processor</artifactId>
                  <version>${project.version}</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs combine.children="append">
                <arg>-Atypedmx.dir=${project.basedir}</arg>
                <arg>-Atypedmx.coverage=${project.build.directory}/api-coverage.tsv</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
