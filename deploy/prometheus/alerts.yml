# Every replica reads the same gauges from the database, so the rules take their max, and each trouble is one alert.
# They look back five minutes, so that a restart or a slow scrape does not resolve an alert and raise it again.
groups:
  - name: scrapesink-sources
    rules:
      # The service judges this against the source's own healthy runs, which no fixed threshold could.
      - alert: ScrapesinkRejectionSpike
        expr: max by (job, dataset, source, field) (max_over_time(scrapesink_drift{check="rejection_spike"}[5m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} has far more rejections than usual"
          description: Look at the quarantine. Mend the scraper, or change the definition and replay.

      # A source that has never had a healthy run cannot spike.
      - alert: ScrapesinkMostlyRejected
        expr: |
          max by (job, dataset, source) (max_over_time(scrapesink_rejection_ratio[5m])) > 0.5
          unless on (job, dataset, source) max_over_time(scrapesink_drift{check="rejection_spike"}[5m])
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} has {{ $value | humanizePercentage }} of its run rejected"
          description: Look at the quarantine. Mend the scraper, or change the definition and replay.

      - alert: ScrapesinkDrift
        expr: |
          max by (job, dataset, source, check, field) (max_over_time(scrapesink_drift{check!="rejection_spike"}[5m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} shows {{ $labels.check }}{{ with $labels.field }} in {{ . }}{{ end }}"
          description: Look at the run's findings. Mend the scraper, or release the run if the change is real.

      # Drift has told of the hold already. This is the reminder, and it outlasts the run.
      - alert: ScrapesinkHeldRecords
        expr: max by (job, dataset, source) (max_over_time(scrapesink_held_records[5m])) > 0
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} has {{ $value }} held records"
          description: Release the run if its records are right, and else discard them.

      # This suits daily crawls, with two hours to spare.
      - alert: ScrapesinkSourceSilent
        expr: |
          time() - max by (job, dataset, source) (max_over_time(scrapesink_last_ingest_timestamp_seconds[5m])) > 26 * 3600
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} has sent nothing for {{ $value | humanizeDuration }}"
          description: Check the scraper's schedule and its log, and look for a spool file.

      # Every crawl is small while it is under way, so it is judged only after half an hour without a batch.
      - alert: ScrapesinkSmallCrawl
        expr: |
          max by (job, dataset, source) (max_over_time(scrapesink_run_size_ratio[5m])) < 0.5
          and time() - max by (job, dataset, source) (max_over_time(scrapesink_last_ingest_timestamp_seconds[5m])) > 1800
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.dataset }}/{{ $labels.source }} stopped at {{ $value | humanizePercentage }} of its usual size"
          description: The crawl died, was blocked or lost its pagination. Check the scraper's log.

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
