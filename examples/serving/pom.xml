<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>typedmx-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>example-serving</artifactId>
  <name>TypedMX example: serving</name>
  <description>Serves an exported classifier over HTTP, through a class generated from its graph.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <lint>-Xlint:all,-processing</lint>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-api</artifactId>
      <version>${project.version}</version>
    </dependency>

    <!-- The build tools: "provided" has the reactor build them first, and keeps them from the server. -->
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>example-digits</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>codegen-processor</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Stands in for your own export, which would be in src/main/resources. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>train</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <!-- The only scope that has both the trainer and the native library. -->
              <classpathScope>test</classpathScope>
              <outputFile>${project.build.directory}/training.log</outputFile>
              <arguments>
                <argument>--enable-native-access=ALL-UNNAMED</argument>
                <argument>-Dmxnet.library=${mxnet.library}</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>dev.typedmx.examples.Demo</argument>
                <argument>${project.build.outputDirectory}/model</argument>
              </arguments>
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
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- With the heap resident from the start and no optimizing compiler, growth is a native leak. -->
          <argLine>--enable-native-access=ALL-UNNAMED -Xms128m -Xmx128m -XX:+AlwaysPreTouch -XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
        </configuration>
      </plugin>

      <!-- A jar for "java -jar", with its libraries beside it. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.typedmx.examples.serving.Server</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib</classpathPrefix>
            </manifest>
            <manifestEntries>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
