<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>mxnet-api-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../parent/pom.xml</relativePath>
  </parent>

  <artifactId>mxnet-api-1.9</artifactId>
  <name>TypedMX API for MXNet 1.9</name>
  <description>All of Apache MXNet 1.9.1 as typed, documented Java.</description>

  <properties>
    <line>1.9</line>
    <line.library>${mxnet.library.1.9}</line.library>
    <shared>${project.basedir}/..</shared>
    <!-- Error Prone sees the shared sources in mxnet-api. Here it checks only this module's own. -->
    <unlinted>(?!.*/line-1.9/src/).*</unlinted>
    <layer>line-1.9/overrides</layer>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-native-1.9-linux-x86_64</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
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
              <compilerArgs combine.children="append">
                <arg>-Atypedmx.layer=${layer}/adaptation.json,${layer}/gradients.json,${layer}/guards.json,${layer}/numpy.json,${layer}/operators.json</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <proc>none</proc>
              <!-- The compiler finds the classes that these use. -->
              <testIncludes>
                <include>**/Older*Test.java</include>
                <include>**/api/Bfloat16ErrorsTest.java</include>
                <include>**/api/PairingTest.java</include>
                <include>**/api/PublicSignaturesTest.java</include>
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
                <include>**/api/model/BatchNormTest.java</include>
                <include>**/api/model/BlockedLayoutsTest.java</include>
                <include>**/api/gradients/*Test.java</include>
                <include>**/api/model/FineTuningTest.java</include>
                <include>**/api/model/FormsTest.java</include>
                <include>**/api/model/FusionTest.java</include>
                <include>**/api/model/LayerGradientsTest.java</include>
                <include>**/api/model/OldGraphsTest.java</include>
                <include>**/api/model/OneDnnLayoutsTest.java</include>
                <include>**/api/model/PredictTest.java</include>
                <include>**/api/model/RealModelsTest.java</include>
                <include>**/api/model/StagesTest.java</include>
                <include>**/api/numpy/IndexExpressionsTest.java</include>
                <include>**/api/numpy/NumpyComparisonTest.java</include>
                <include>**/api/numpy/NumpyGradientsTest.java</include>
                <include>**/api/ops/ContinuousSamplersTest.java</include>
                <include>**/api/ops/DiscreteSamplersTest.java</include>
                <include>**/api/ops/FactorizationsTest.java</include>
                <include>**/api/programs/ProgramsTest.java</include>
                <include>**/api/sweep/FatalCallsTest.java</include>
                <include>**/api/sweep/Worker.java</include>
                <include>**/api/training/AutogradTest.java</include>
                <include>**/api/training/FatalGradientsTest.java</include>
                <include>**/api/training/OptimizerTest.java</include>
                <include>**/api/training/RandomizedReluTest.java</include>
                <include>**/api/values/*Test.java</include>
              </testIncludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <excludedGroups>python,line20</excludedGroups>
          <additionalClasspathElements>
            <element>${shared}/src/test/resources</element>
          </additionalClasspathElements>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
