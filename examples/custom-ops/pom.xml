<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>custom-ops</artifactId>
  <version>1.0</version>
  <description>A C++ operator with a generated, typed Java facade.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <typedmx.version>0.1.0</typedmx.version>
    <myops.folder>${project.build.directory}/native</myops.folder>
    <myops.library>${myops.folder}/libmyops.so</myops.library>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-api</artifactId>
      <version>${typedmx.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>op-spec-dumper</artifactId>
      <version>${typedmx.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.13.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>build-library</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>sh</executable>
              <arguments>
                <argument>build-library.sh</argument>
                <argument>${myops.folder}</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>dump-spec</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <!-- The only scope that has both the dumper and libmxnet. -->
              <classpathScope>test</classpathScope>
              <arguments>
                <argument>--enable-native-access=ALL-UNNAMED</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>dev.typedmx.dumper.Main</argument>
                <argument>--plugin=${myops.library}</argument>
                <argument>--output=${project.build.outputDirectory}/spec.json</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Maven ignores JSON files, so drop the classes that are older than one. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <dependset>
                  <srcfileset file="${project.basedir}/src/main/resources/overrides.json"/>
                  <srcfileset file="${project.build.outputDirectory}/spec.json"/>
                  <targetfileset dir="${project.build.outputDirectory}" includes="**/*.class"/>
                </dependset>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.typedmx</groupId>
              <artifactId>codegen-processor</artifactId>
              <version>${typedmx.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>--enable-native-access=ALL-UNNAMED</argLine>
          <systemPropertyVariables>
            <myops.library>${myops.library}</myops.library>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
