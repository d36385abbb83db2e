<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>typedmx-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>mxnet-native-parent</artifactId>
  <packaging>pom</packaging>
  <name>TypedMX natives</name>
  <description>Builds a native artifact from one of Apache's wheels.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
      <distribution>repo</distribution>
      <comments>TypedMX and MXNet.</comments>
    </license>
    <license>
      <name>GPL-3.0-or-later WITH GCC-exception-3.1</name>
      <url>https://www.gnu.org/licenses/gcc-exception-3.1.html</url>
      <distribution>repo</distribution>
      <comments>The bundled libgfortran.</comments>
    </license>
    <license>
      <name>The licences in META-INF/NOTICE</name>
      <distribution>repo</distribution>
      <comments>What Apache linked into libmxnet. Most is under BSD, MIT and like terms; Eigen is under MPL-2.0, and ZeroMQ under LGPL-3.0 with an exception for static linking.</comments>
    </license>
  </licenses>

  <!-- A module sets the properties wheel.line, wheel.platform and bundle.folder. -->

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>wheel-fetcher</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../../..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
    </resources>
  </build>

  <profiles>
    <!-- Active in each module that inherits from this one, and not here. -->
    <profile>
      <id>native-artifact</id>
      <activation>
        <file>
          <exists>src/main/resources/META-INF/NOTICE</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <configuration>
              <!-- The module exports nothing. -->
              <doclint>all,-missing</doclint>
            </configuration>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>fetch-libmxnet</id>
                <phase>generate-resources</phase>
                <goals>
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>dev.typedmx.wheel.WheelFetcher</mainClass>
                  <classpathScope>compile</classpathScope>
                  <arguments>
                    <argument>${wheel.line}</argument>
                    <argument>${wheel.platform}</argument>
                    <argument>${mxnet.wheels}</argument>
                    <argument>${project.build.outputDirectory}/${bundle.folder}</argument>
                    <argument>${project.build.directory}/headers</argument>
                  </arguments>
                </configuration>
              </execution>
              <execution>
                <id>add-licence-texts</id>
                <phase>generate-resources</phase>
                <goals>
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>dev.typedmx.wheel.LicenceTexts</mainClass>
                  <classpathScope>compile</classpathScope>
                  <arguments>
                    <argument>${project.basedir}/src/main/resources/META-INF/NOTICE</argument>
                    <argument>${project.build.outputDirectory}/META-INF</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <!-- Recompile only for a changed source: a new class file means compressing the library again. -->
              <useIncrementalCompilation>false</useIncrementalCompilation>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
