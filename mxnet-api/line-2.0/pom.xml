<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>mxnet-api-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mxnet-api</artifactId>
  <name>TypedMX API</name>
  <description>All of Apache MXNet 2.0 as typed, documented Java.</description>

  <properties>
    <line>2.0</line>
    <line.library>${mxnet.library}</line.library>
    <unlinted>.*/target/generated-sources/.*</unlinted>
    <site.excludedTags>browser</site.excludedTags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-native-2.0-linux-x86_64</artifactId>
      <scope>runtime</scope>
    </dependency>
    <!-- For the site's page of differences. -->
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-native-1.9-linux-x86_64</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>compare-lines</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${maven.javadoc.skip}</skip>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>test</classpathScope>
              <arguments>
                <argument>--enable-native-access=ALL-UNNAMED</argument>
                <argument>-Dmxnet.library=${mxnet.library.1.9}</argument>
                <argument>-classpath</argument>
                <classpath>
                  <dependency>dev.typedmx:op-spec-dumper</dependency>
                  <dependency>dev.typedmx:mxnet-runtime</dependency>
                  <dependency>dev.typedmx:mxnet-native-1.9-linux-x86_64</dependency>
                  <dependency>com.google.code.gson:gson</dependency>
                  <dependency>info.picocli:picocli</dependency>
                  <dependency>net.java.dev.jna:jna</dependency>
                </classpath>
                <argument>dev.typedmx.dumper.Main</argument>
                <argument>--compare=${project.build.directory}/spec.json</argument>
                <argument>--output=${site.directory}/lines.html</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <workingDirectory>${shared}</workingDirectory>
          <argLine>${test.jvm}</argLine>
          <excludedGroups>${site.excludedTags}</excludedGroups>
          <systemPropertyVariables>
            <typedmx.version>${project.version}</typedmx.version>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Tests the site in the chromium that is on PATH. -->
    <profile>
      <id>browser</id>
      <properties>
        <site.excludedTags/>
      </properties>
    </profile>
    <profile>
      <id>demo</id>
      <build>
        <plugins>
          <!-- Maven's own log is silent under -q; a child process is not. -->
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>print-site</id>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>echo</executable>
                  <arguments>
                    <argument>Javadoc site: ${site.directory}/index.html</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
