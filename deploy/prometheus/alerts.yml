# Every replica reads the same gauges from the database, so the rules take their max, and each trouble is one alert.
# They look back five minutes, so that a restart or a slow scrape does not resolve an alert and raise it again.
groups:
  # The service judges each source's health against its own past, which no fixed threshold here could.
  - name: scrapesink-sources
    rules:
      # A hold and the drift that caused it are one alert, which lasts through a discard until a mended crawl.
      - alert: ScrapesinkDrift
        expr: max by (job, dataset, source) (max_over_time(scrapesink_source_health{health=~"held|drift|discarded"}[5m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} shows drift"
          description: Review the run's findings. Mend the scraper, or release the run if the change is real.

      # The wait lets a first crawl get past a bad batch or two.
      - alert: ScrapesinkRejecting
        expr: max by (job, dataset, source) (max_over_time(scrapesink_source_health{health="rejecting"}[5m])) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} has too many rejections"
          description: Look at the quarantine. Mend the scraper, or change the definition and replay.

      - alert: ScrapesinkSourceSilent
        expr: max by (job, dataset, source) (max_over_time(scrapesink_source_health{health="silent"}[5m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} has sent nothing for too long"
          description: Check the scraper's timer and its log, and look for a spool file.

      - alert: ScrapesinkSmallCrawl
        expr: max by (job, dataset, source) (max_over_time(scrapesink_source_health{health="short"}[5m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} sent too few records"
          description: The crawl died, was blocked or lost its pagination. Check the scraper's log.

      # Drift has told of the hold already. This is the reminder that someone has to decide.
      - alert: ScrapesinkHeldRecords
        expr: max by (job, dataset, source) (max_over_time(scrapesink_held_records[5m])) > 0
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} has {{ $value }} held records"
          description: Release the run if its records are right, and else undo it or discard them.

  - name: scrapesink-service
    rules:
      # Probes are left out, or their steady successes would hide the failures of a quiet service.
      - alert: ScrapesinkErrors
        expr: |
          sum by (job) (rate(scrapesink_http_request_duration_seconds_count{route=~"/v1/.*", status=~"5.."}[10m]))
          / sum by (job) (rate(scrapesink_http_request_duration_seconds_count{route=~"/v1/.*"}[10m])) > 0.02
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests to scrapesink fail"
          description: A 503 is the database. For a 500, the service's log has the cause.

      - alert: ScrapesinkUndelivered
        expr: max by (job, dataset, alert) (scrapesink_undelivered_messages{status="retrying"}) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "The alert {{ $labels.alert }} of {{ $labels.dataset }} cannot deliver its messages"
          description: The console's Alerts tab has the error of each try. A message is given up after a day.

      - alert: ScrapesinkDatabaseDown
        expr: scrapesink_database_up == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot read its database"
          description: Check PostgreSQL. While no replica can read it, the alerts about sources are blind.

      - alert: ScrapesinkDown
        expr: up{job="scrapesink"} == 0 or absent(up{job="scrapesink"})
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ or $labels.instance $labels.job }} cannot be scraped"
          description: The service is down, or refuses the token. Prometheus's targets page says which.
