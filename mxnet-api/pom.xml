<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>typedmx-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mxnet-api-parent</artifactId>
  <packaging>pom</packaging>
  <name>TypedMX APIs</name>
  <description>Builds the API of one of MXNet's release lines, from that line's library.</description>

  <modules>
    <module>line-2.0</module>
    <module>line-1.9</module>
  </modules>

  <!-- A line also sets line and line.library. -->
  <properties>
    <!-- This folder, as a line sees it. -->
    <shared>${project.basedir}/..</shared>
    <lint>-Xlint:all,-processing</lint>
    <!-- That check takes {@index} on a method for a mistake. Doclint checks the tags here. -->
    <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -Xep:InvalidInlineTag:OFF</errorprone>
    <stamp.directory>${project.build.directory}/generated-sources/stamp</stamp.directory>
    <layer.file>${project.build.directory}/layer.properties</layer.file>
    <site.sources>${project.build.directory}/site-sources</site.sources>
    <commonmark.version>0.24.0</commonmark.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-symbol-reader</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-native-vips-linux-x86_64</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.0</version>
    </dependency>

    <!-- The build tools: "provided" has the reactor build them first, and keeps them from users. -->
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>op-spec-dumper</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>dev.typedmx</groupId>
          <artifactId>mxnet-native-2.0-linux-x86_64</artifactId>
        </exclusion>
      </exclusions>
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
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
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
    <!-- Tests run the processors, whose classes carry its annotation. -->
    <dependency>
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
      <version>1.1.1</version>
      <scope>test</scope>
    </dependency>
    <!-- They make the manual's pages for the site. -->
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-gfm-tables</artifactId>
      <version>${commonmark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-heading-anchor</artifactId>
      <version>${commonmark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.21.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Active in each line, and not here. -->
    <profile>
      <id>api</id>
      <activation>
        <file>
          <exists>../overrides</exists>
        </file>
      </activation>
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
                    <argument>-Dmxnet.library=${line.library}</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>dev.typedmx.dumper.Main</argument>
                    <argument>--output=${project.build.directory}/spec.json</argument>
                  </arguments>
                </configuration>
              </execution>
              <execution>
                <id>render-manual</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <skip>${maven.javadoc.skip}</skip>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <arguments>
                    <argument>-XX:TieredStopAtLevel=1</argument>
                    <argument>-classpath</argument>
                    <classpath>
                      <dependency>org.commonmark:commonmark</dependency>
                      <dependency>org.commonmark:commonmark-ext-gfm-tables</dependency>
                      <dependency>org.commonmark:commonmark-ext-heading-anchor</dependency>
                      <dependency>org.jsoup:jsoup</dependency>
                      <dependency>com.google.code.gson:gson</dependency>
                    </classpath>
                    <argument>${shared}/src/site/ManualPages.java</argument>
                    <argument>${shared}/..</argument>
                    <argument>${site.directory}</argument>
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
                    <!-- The line's own override files, which follow the shared ones. -->
                    <pathconvert property="files" pathsep=",">
                      <sort>
                        <fileset dir="${shared}" includes="line-${line}/overrides/**/*.json"/>
                      </sort>
                      <regexpmapper from="line-${line}/overrides/.*" to="\0"/>
                    </pathconvert>
                    <echo file="${layer.file}">layer=${files}</echo>
                    <checksum algorithm="SHA-256" totalproperty="hash" todir="${project.build.directory}/stamp" forceoverwrite="true">
                      <fileset dir="${shared}" includes="overrides/**/*.json,line-${line}/overrides/**/*.json"/>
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
              <!-- One tree of the API's and the runtime's sources, for one run of javadoc. -->
              <execution>
                <id>gather-site</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <sync todir="${site.sources}">
                      <multirootfileset basedirs="${shared}/../mxnet-runtime/src/main/java,${shared}/src/main/java,${project.build.sourceDirectory},${project.build.directory}/generated-sources/annotations" type="file" excludes="module-info.java"/>
                      <fileset file="${project.basedir}/src/main/javadoc/overview.html"/>
                      <fileset file="${shared}/src/main/javadoc/site.css"/>
                    </sync>
                    <copy todir="${site.directory}">
                      <fileset dir="${shared}/src/main/javadoc" excludes="site.css"/>
                    </copy>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>properties-maven-plugin</artifactId>
            <version>1.2.1</version>
            <executions>
              <execution>
                <id>read-layer</id>
                <phase>process-sources</phase>
                <goals>
                  <goal>read-project-properties</goal>
                </goals>
                <configuration>
                  <files>
                    <file>${layer.file}</file>
                  </files>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>add-sources</id>
                <goals>
                  <goal>add-source</goal>
                </goals>
                <configuration>
                  <sources>
                    <source>${stamp.directory}</source>
                    <source>${shared}/src/main/java</source>
                  </sources>
                </configuration>
              </execution>
              <execution>
                <id>add-shared-tests</id>
                <goals>
                  <goal>add-test-source</goal>
                </goals>
                <configuration>
                  <sources>
                    <source>${shared}/src/test/java</source>
                  </sources>
                </configuration>
              </execution>
            </executions>
          </plugin>

          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>dev.typedmx</groupId>
                  <artifactId>codegen-processor</artifactId>
                  <version>${project.version}</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs combine.children="append">
                <arg>-Xplugin:TypedMX strict</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Atypedmx.dir=${shared}</arg>
                    <arg>-Atypedmx.spec=${project.build.directory}/spec.json</arg>
                    <arg>-Atypedmx.layer=${layer}</arg>
                    <arg>-Atypedmx.coverage=${project.build.directory}/api-coverage.tsv</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>

          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <workingDirectory>${shared}</workingDirectory>
              <additionalClasspathElements>
                <element>${shared}/src/test/resources</element>
              </additionalClasspathElements>
              <systemPropertyVariables>
                <mxnet.library>${line.library}</mxnet.library>
              </systemPropertyVariables>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
          </plugin>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>bundle-katex</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>unpack</goal>
                </goals>
                <configuration>
                  <artifactItems>
                    <artifactItem>
                      <groupId>org.webjars.npm</groupId>
                      <artifactId>katex</artifactId>
                      <version>0.18.11</version>
                      <overWrite>true</overWrite>
                      <includes>**/LICENSE,**/dist/katex.min.*,**/dist/fonts/*.woff2</includes>
                      <outputDirectory>${site.directory}/katex</outputDirectory>
                      <fileMappers>
                        <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.RegExpFileMapper">
                          <pattern>^META-INF/resources/webjars/katex/[^/]+/(?:dist/)?(.*)</pattern>
                          <replacement>$1</replacement>
                        </fileMapper>
                      </fileMappers>
                    </artifactItem>
                  </artifactItems>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- The site is also this module's Javadoc jar. -->
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <configuration>
              <sourcepath>${site.sources}</sourcepath>
              <legacyMode>true</legacyMode>
              <excludePackageNames>dev.typedmx.internal:dev.typedmx.internal.*:dev.typedmx.serial</excludePackageNames>
              <overview>${site.sources}/overview.html</overview>
              <windowtitle>TypedMX ${project.version} for MXNet ${line}</windowtitle>
              <doctitle>TypedMX for MXNet ${line}</doctitle>
              <notree>true</notree>
              <nohelp>true</nohelp>
              <splitindex>true</splitindex>
              <!-- JDK 17 has no option that adds a script. -->
              <bottom><![CDATA[TypedMX ${project.version}. Most descriptions of operators are from Apache MXNet, under the Apache License 2.0. Formulas are set by <a href="{@docRoot}/katex/LICENSE">KaTeX</a>.<script src="{@docRoot}/site/site.js" defer></script>]]></bottom>
              <additionalOptions>
                <option>--allow-script-in-comments</option>
                <option>--add-stylesheet '${site.sources}/site.css'</option>
              </additionalOptions>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
