<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.intergrid</groupId>
    <artifactId>intergrid</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>intergrid-cli</artifactId>
  <description>The intergrid command.</description>

  <properties>
    <!--
      The command runs without these, so its lib folder leaves them out. They are no exclusions,
      because each artifact must go on bringing what it once brought. The groups are, in order:
        the store of Akka's durable replicated data, which node.conf turns off;
        Akka's reader of PEM files, where NodeTls is used instead;
        Jetty's support for web archives, annotations and JNDI, which Javalin does not use;
        Micrometer's tracing and Prometheus's binary format, since /metrics is text;
        annotations, and an adapter for older Scala;
        the whole of ECharts, whose one script is copied into this module's jar.
    -->
    <unused.jars>
      lmdbjava, jffi, jnr-a64asm, jnr-constants, jnr-ffi, jnr-x86asm,
      asm, asm-analysis, asm-commons, asm-tree, asm-util,

      akka-pki_2.13, asn-one,

      jetty-annotations, jetty-ee-webapp, jetty-ee10-annotations, jetty-ee10-plus, jetty-ee10-webapp,
      jetty-jndi, jetty-plus, jetty-xml, jakarta.annotation-api, jakarta.enterprise.cdi-api,
      jakarta.enterprise.lang-model, jakarta.inject-api, jakarta.interceptor-api, jakarta.transaction-api,

      micrometer-observation, prometheus-metrics-exposition-formats,

      annotations, checker-qual, scala-collection-compat_2.13,

      echarts
    </unused.jars>
    <!-- A space parts the jars in the manifest's Class-Path, and Maven would trim a bare one. -->
    <nothing/>
    <mdep.pathSeparator>${nothing} ${nothing}</mdep.pathSeparator>
    <release.directory>${project.build.directory}/release</release.directory>
  </properties>

  <dependencies>
    <!-- It comes first, or the JVM would open a hundred other jars before the command could begin. -->
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-text</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-workloads</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-run-results</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-client</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-broker</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-cluster</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-sim-scenarios</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-drivers</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-server</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>intergrid-cli</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>lib</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeArtifactIds>${unused.jars}</excludeArtifactIds>
              <stripVersion>true</stripVersion>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>lib-class-path</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeArtifactIds>${unused.jars}</excludeArtifactIds>
              <stripVersion>true</stripVersion>
              <prefix>.</prefix>
              <fileSeparator>/</fileSeparator>
              <outputProperty>lib.classPath</outputProperty>
            </configuration>
          </execution>
          <execution>
            <id>echarts-script</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>echarts</includeArtifactIds>
              <includes>**/dist/echarts.min.js,**/LICENSE*,**/NOTICE</includes>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
              <!-- The launcher may have emptied that folder since the last build. -->
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/lib</outputDirectory>
          <!-- The launcher takes this jar's time for that of the last build. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>org.intergrid.cli.Main</mainClass>
            </manifest>
            <manifestEntries>
              <Class-Path>${lib.classPath}</Class-Path>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>quick-start</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${skipITs}</skip>
              <executable>sh</executable>
              <arguments>
                <argument>src/test/sh/quick-start.sh</argument>
                <argument>${java.home}/bin/java</argument>
                <argument>${project.build.directory}</argument>
                <argument>${maven.multiModuleProjectDirectory}/examples/federation.yaml</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The release archive. -Dquick leaves it out. -->
    <profile>
      <id>release</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <!-- What an earlier build left must not get into the archive. -->
          <plugin>
            <artifactId>maven-clean-plugin</artifactId>
            <executions>
              <execution>
                <id>empty-release</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>clean</goal>
                </goals>
                <configuration>
                  <excludeDefaultDirectories>true</excludeDefaultDirectories>
                  <filesets>
                    <fileset>
                      <directory>${release.directory}</directory>
                    </fileset>
                  </filesets>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>release-lib</id>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <excludeArtifactIds>${unused.jars}</excludeArtifactIds>
                  <stripVersion>true</stripVersion>
                  <outputDirectory>${release.directory}/lib</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
            <version>2.7.1</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>add-third-party</goal>
                </goals>
                <configuration>
                  <excludedGroups>org\.intergrid</excludedGroups>
                  <excludedScopes>test,provided</excludedScopes>
                  <outputDirectory>${release.directory}</outputDirectory>
                  <force>true</force>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>shell-completion</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-jar</argument>
                    <argument>${project.build.directory}/lib/intergrid-cli.jar</argument>
                    <argument>completion</argument>
                  </arguments>
                  <outputFile>${release.directory}/completion/intergrid.bash</outputFile>
                </configuration>
              </execution>
              <execution>
                <id>documents</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-XX:TieredStopAtLevel=1</argument>
                    <argument>src/release/java/ReleaseDocuments.java</argument>
                    <argument>${maven.multiModuleProjectDirectory}</argument>
                    <argument>${release.directory}</argument>
                  </arguments>
                </configuration>
              </execution>
              <execution>
                <id>javadoc</id>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-XX:TieredStopAtLevel=1</argument>
                    <argument>src/release/java/PublicJavadoc.java</argument>
                    <argument>${maven.multiModuleProjectDirectory}</argument>
                    <argument>${release.directory}</argument>
                    <argument>${project.version}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <intergrid.release>intergrid-${project.version}</intergrid.release>
              </systemPropertyVariables>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>src/release/archive.xml</descriptor>
                  </descriptors>
                  <finalName>intergrid-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
