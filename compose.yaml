# Three nodes on one Kafka broker, for trying failover. One broker keeps one copy of the data.
#
#   export TOKEN=$(openssl rand -hex 16) CLUSTER_SECRET=$(openssl rand -hex 16)
#   docker compose up --build
#   curl -H "Authorization: Bearer $TOKEN" localhost:7070/v1/cluster

x-node: &node
  build: .
  command: [serve, --bootstrap-servers, "kafka:19092", --data-dir, /var/lib/halite]
  configs: [tokens]
  depends_on:
    kafka:
      condition: service_healthy
  restart: on-failure
  stop_grace_period: 1m

x-settings: &settings
  HALITE_AUTH_TOKENS_FILE: /tokens
  HALITE_CLUSTER_SECRET: ${CLUSTER_SECRET:?a random text that the nodes share}
  HALITE_MEMORY_MAX_BYTES: 512MB
  JAVA_OPTS: -Xmx1g

services:
  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: NODES://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: NODES://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: NODES:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: NODES
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:19092"]
      interval: 10s
      retries: 12
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]

  node1:
    <<: *node
    environment:
      <<: *settings
      HALITE_ADVERTISED_URL: http://node1:7070
    ports: ["127.0.0.1:7070:7070"]
    volumes: ["node1:/var/lib/halite"]

  node2:
    <<: *node
    environment:
      <<: *settings
      HALITE_ADVERTISED_URL: http://node2:7070
    ports: ["127.0.0.1:7071:7070"]
    volumes: ["node2:/var/lib/halite"]

  node3:
    <<: *node
    environment:
      <<: *settings
      HALITE_ADVERTISED_URL: http://node3:7070
    ports: ["127.0.0.1:7072:7070"]
    volumes: ["node3:/var/lib/halite"]

configs:
  tokens:
    content: ${TOKEN:?at least 16 random characters} admin

volumes:
  kafka:
  node1:
  node2:
  node3:
