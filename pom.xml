<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.github.sedonagbx</groupId>
  <artifactId>sedona-gbx-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Grids, raster analysis, TINs and map tiles for Apache Sedona.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>sedona-gbx</module>
    <module>sedona-gbx-sql</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <spark.line>3.5</spark.line>
    <spark.version>3.5.10</spark.version>
    <scala.line>2.12</scala.line>
    <scala.version>2.12.18</scala.version>
    <delta.version>3.3.2</delta.version>
    <sedona.version>1.8.0</sedona.version>
    <!-- The folder that holds conformance/ and data/. Tests that read them are skipped without it. -->
    <gbx.shared/>
    <!-- -DupdateDocs rewrites the generated pages under docs/. -->
    <updateDocs>false</updateDocs>
    <!-- -Dlint.strict=false lists every warning instead of stopping at the first. -->
    <lint.strict>true</lint.strict>
    <errorprone.common>-Xplugin:ErrorProne -XepAllErrorsAsWarnings -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/.* -Xep:ArrayRecordComponent:OFF -Xep:EnumOrdinal:OFF -Xep:OperatorPrecedence:OFF</errorprone.common>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <!-- Native code cannot be relocated, so the plugin jar only uses this where it finds it. -->
      <groupId>com.fulcrumgenomics</groupId>
      <artifactId>jlibdeflate</artifactId>
      <version>0.1.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>ch.poole.geo.pmtiles-reader</groupId>
      <artifactId>Reader</artifactId>
      <version>0.3.7</version>
      <scope>test</scope>
      <exclusions>
        <!-- It would replace Spark's on the class path, but not in the command-line archive. -->
        <exclusion>
          <groupId>org.jetbrains</groupId>
          <artifactId>annotations</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.tinfour</groupId>
      <artifactId>TinfourCore</artifactId>
      <version>2.1.9</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- Classes compiled for one Spark line fail on the other, so each has its own folder. -->
    <directory>${project.basedir}/target/spark-${spark.line}</directory>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.6.1</version>
          <executions>
            <execution>
              <!-- Test helpers that both modules use. -->
              <id>test-support</id>
              <goals>
                <goal>add-test-source</goal>
              </goals>
              <configuration>
                <sources>
                  <source>${maven.multiModuleProjectDirectory}/sedona-gbx/src/testing/java</source>
                </sources>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <!-- SQL argument names are the Java parameters' names. -->
          <parameters>true</parameters>
          <proc>none</proc>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>-Xmx4g @${maven.multiModuleProjectDirectory}/sedona-gbx-sql/src/main/cli/jvm.options</argLine>
          <!-- GeoTools asserts that projections round-trip, which they do not far from their origin. -->
          <enableAssertions>false</enableAssertions>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <systemPropertyVariables>
            <gbx.root>${maven.multiModuleProjectDirectory}</gbx.root>
            <gbx.shared>${gbx.shared}</gbx.shared>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <includes>
              <include>src/**/*.java</include>
            </includes>
            <googleJavaFormat>
              <version>1.28.0</version>
              <reflowLongStrings>true</reflowLongStrings>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>spark-4.0</id>
      <properties>
        <spark.line>4.0</spark.line>
        <spark.version>4.0.5</spark.version>
        <scala.line>2.13</scala.line>
        <scala.version>2.13.16</scala.version>
        <delta.version>4.0.0</delta.version>
      </properties>
    </profile>
    <profile>
      <!-- The formatter and Error Prone on all Java; -Xlint and NullAway on the main sources. -->
      <id>lint</id>
      <build>
        <directory>${project.basedir}/target/spark-${spark.line}-lint</directory>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>${lint.strict}</failOnWarning>
              <showWarnings>true</showWarnings>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.13.2</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-Xlint:all,-classfile,-path,-serial</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.common} -Xep:NullAway:WARN -XepOpt:NullAway:AnnotatedPackages=io.github.sedonagbx -XepOpt:NullAway:ExcludedFieldAnnotations=picocli.CommandLine.Option,picocli.CommandLine.Parameters,picocli.CommandLine.Mixin,picocli.CommandLine.Spec,picocli.CommandLine.ArgGroup</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.common} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
