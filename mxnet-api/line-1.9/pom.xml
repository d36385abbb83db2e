<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>typedmx-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>mxnet-api-1.9</artifactId>
  <name>TypedMX API for MXNet 1.9</name>
  <description>All of Apache MXNet 1.9.1 as typed, documented Java.</description>

  <properties>
    <lint>-Xlint:all,-processing</lint>
    <!-- Error Prone sees the shared sources in mxnet-api. Here it checks only this module's own. -->
    <errorprone>-Xplugin:ErrorProne -XepExcludedPaths:(?!.*line-1.9.src.).*</errorprone>
    <shared>${project.basedir}/..</shared>
    <layer>line-1.9/overrides</layer>
    <stamp.directory>${project.build.directory}/generated-sources/stamp</stamp.directory>
    <site.sources>${project.build.directory}/site-sources</site.sources>
    <site.directory>${project.build.directory}/reports/apidocs</site.directory>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-native-1.9-${mxnet.platform}</artifactId>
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
      <exclusions>
        <exclusion>
          <groupId>dev.typedmx</groupId>
          <artifactId>mxnet-native-2.0-${mxnet.platform}</artifactId>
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
                <argument>-Dmxnet.library=${mxnet.library.1.9}</argument>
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
                  <fileset dir="${shared}" includes="overrides/**/*.json,line-1.9/overrides/*.json"/>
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
                  <fileset dir="${shared}/src/main/javadoc" excludes="overview.html,site.css"/>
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
                <arg>-Atypedmx.dir=${shared}</arg>
                <arg>-Atypedmx.spec=${project.build.directory}/spec.json</arg>
                <arg>-Atypedmx.layer=${layer}/adaptation.json,${layer}/guards.json,${layer}/numpy.json,${layer}/operators.json</arg>
                <arg>-Atypedmx.coverage=${project.build.directory}/api-coverage.tsv</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <proc>none</proc>
              <!-- The compiler finds the classes that these use. -->
              <testIncludes>
                <include>**/api/OlderLineTest.java</include>
                <include>**/api/PairingTest.java</include>
                <include>**/api/IndexingTest.java</include>
                <include>**/api/OutOptionTest.java</include>
                <include>**/api/TypedNumbersTest.java</include>
                <include>**/api/conformance/OperatorConformanceTest.java</include>
                <include>**/api/conformance/OperatorGradientsTest.java</include>
                <include>**/api/data/CsvTest.java</include>
                <include>**/api/data/ImageIteratorTest.java</include>
                <include>**/api/data/LibSvmTest.java</include>
                <include>**/api/data/MnistTest.java</include>
                <include>**/api/files/LoadingTest.java</include>
                <include>**/api/files/NpyTest.java</include>
                <include>**/api/files/NpzTest.java</include>
                <include>**/api/files/ParamsFileTest.java</include>
                <include>**/api/files/RealArraysTest.java</include>
                <include>**/api/files/SavingTest.java</include>
                <include>**/api/model/FineTuningTest.java</include>
                <include>**/api/model/OldGraphsTest.java</include>
                <include>**/api/model/OneDnnLayoutsTest.java</include>
                <include>**/api/model/PredictTest.java</include>
                <include>**/api/model/RealModelsTest.java</include>
                <include>**/api/numpy/IndexExpressionsTest.java</include>
                <include>**/api/numpy/NumpyComparisonTest.java</include>
                <include>**/api/numpy/NumpyGradientsTest.java</include>
                <include>**/api/ops/ContinuousSamplersTest.java</include>
                <include>**/api/ops/DiscreteSamplersTest.java</include>
                <include>**/api/ops/FactorizationsTest.java</include>
                <include>**/api/sweep/FatalCallsTest.java</include>
                <include>**/api/sweep/OlderFatalCallsTest.java</include>
                <include>**/api/sweep/Worker.java</include>
                <include>**/api/training/AutogradTest.java</include>
                <include>**/api/training/OptimizerTest.java</include>
              </testIncludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <workingDirectory>${shared}</workingDirectory>
          <excludedGroups>python,line20</excludedGroups>
          <additionalClasspathElements>
            <element>${shared}/src/test/resources</element>
          </additionalClasspathElements>
          <systemPropertyVariables>
            <mxnet.library>${mxnet.library.1.9}</mxnet.library>
          </systemPropertyVariables>
        </configuration>
      </plugin>

      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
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
          <excludePackageNames>dev.typedmx.internal:dev.typedmx.internal.*</excludePackageNames>
          <overview>${site.sources}/overview.html</overview>
          <windowtitle>TypedMX ${project.version} for MXNet 1.9</windowtitle>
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
</project>
