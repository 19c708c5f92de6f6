<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.halite</groupId>
    <artifactId>halite</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>halite-topology</artifactId>
  <description>The Kafka Streams pipelines, the catalog log, the write path and asking partitions.</description>

  <dependencies>
    <dependency>
      <groupId>dev.halite</groupId>
      <artifactId>halite-state-stores</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.halite</groupId>
      <artifactId>halite-sql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.halite</groupId>
      <artifactId>halite-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-slf4j2-impl</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
