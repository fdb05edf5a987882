# For a service that needs a token, as in docker-compose.yml.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: scrapesink
    authorization:
      # The output of `scrapesink token create prometheus --scope metrics`.
      credentials_file: /run/secrets/scrapesink-token
    static_configs:
      # List every replica, and never their load balancer: each one has counters of its own.
      - targets: ["scrapesink:8080"]
