<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.intergrid</groupId>
    <artifactId>intergrid</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>intergrid-run-results</artifactId>
  <description>The audit, metrics, result files, reports and exports of a run.</description>

  <dependencies>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-broker</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
      <version>3.3.0</version>
    </dependency>
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.1.0</version>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
    <!-- Reports embed its one bundled script, which has its dependencies inside it. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>echarts</artifactId>
      <version>5.3.1</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
