<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.intergrid</groupId>
    <artifactId>intergrid</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>intergrid-engine</artifactId>
  <description>Hosting without Akka: the event queue, links, a simulated network and a test kit.</description>

  <dependencies>
    <dependency>
      <groupId>org.intergrid</groupId>
      <artifactId>intergrid-protocol</artifactId>
    </dependency>
  </dependencies>
</project>
