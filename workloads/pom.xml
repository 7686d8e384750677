<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.intergrid</groupId>
    <artifactId>intergrid</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>intergrid-workloads</artifactId>
  <description>Jobs from logs and from models.</description>

  <dependencies>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-text</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.20.0</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
      <version>1.12</version>
    </dependency>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
