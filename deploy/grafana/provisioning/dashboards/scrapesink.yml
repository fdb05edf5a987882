# Loads the dashboard from the folder that docker-compose.yml mounts.
apiVersion: 1
providers:
  - name: scrapesink
    type: file
    options:
      path: /etc/grafana/dashboards
