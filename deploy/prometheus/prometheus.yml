# For an open service on this machine. For one that needs a token, see prometheus-token.yml.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: scrapesink
    static_configs:
      - targets: ["127.0.0.1:8080"]
