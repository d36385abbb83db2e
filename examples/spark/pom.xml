<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.typedmx</groupId>
    <artifactId>typedmx-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>example-spark</artifactId>
  <name>TypedMX example: Spark</name>
  <description>Scores a table on Spark's executors with a broadcast model.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <model.directory>${project.build.directory}/model</model.directory>
    <digits.table>${project.basedir}/../digits/src/main/resources/dev/typedmx/examples/digits.csv</digits.table>
    <spark.home>${project.build.directory}/spark-home</spark.home>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>mxnet-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- A cluster has its own. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.3.0</version>
      <scope>provided</scope>
    </dependency>
    <!-- Trains the model during the build. -->
    <dependency>
      <groupId>dev.typedmx</groupId>
      <artifactId>example-digits</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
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
                <argument>${model.directory}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Spark starts no executor without this folder. It stays empty, since the test passes its class path. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>spark-home</id>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <mkdir dir="${spark.home}/jars"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--enable-native-access=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED -XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
          <systemPropertyVariables>
            <model.directory>${model.directory}</model.directory>
            <digits.table>${digits.table}</digits.table>
          </systemPropertyVariables>
          <environmentVariables>
            <SPARK_HOME>${spark.home}</SPARK_HOME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>demo</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>score</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <environmentVariables>
                    <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
                  </environmentVariables>
                  <arguments>
                    <argument>--enable-native-access=ALL-UNNAMED</argument>
                    <argument>--add-opens=java.base/sun.nio.ch=ALL-UNNAMED</argument>
                    <argument>-Dmxnet.library=${mxnet.library}</argument>
                    <argument>-Dspark.master=local[2]</argument>
                    <argument>-Dspark.ui.enabled=false</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>dev.typedmx.examples.spark.ScoreDigits</argument>
                    <argument>${model.directory}</argument>
                    <argument>${digits.table}</argument>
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
