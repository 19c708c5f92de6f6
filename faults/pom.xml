<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.halite</groupId>
    <artifactId>halite</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>halite-faults</artifactId>
  <description>Injects faults into real processes, and checks what clients saw. Not shipped.</description>

  <!-- The Jetty that the server ships with. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.eclipse.jetty</groupId>
        <artifactId>jetty-bom</artifactId>
        <version>${jetty.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.eclipse.jetty.ee10</groupId>
        <artifactId>jetty-ee10-bom</artifactId>
        <version>${jetty.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.halite</groupId>
      <artifactId>halite-server</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.halite</groupId>
      <artifactId>halite-testkit</artifactId>
    </dependency>
  </dependencies>
</project>
