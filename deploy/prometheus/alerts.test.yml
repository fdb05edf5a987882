# promtool test rules alerts.test.yml. The instances a and b are two replicas.
rule_files:
  - alerts.yml

evaluation_interval: 1m

tests:
  - name: a hold is one alert, which outlasts a restart of every replica and a discard, and ends with a mended crawl
    interval: 1m
    input_series:
      - series: 'scrapesink_source_health{job="scrapesink", instance="a", dataset="products", source="shop", health="held"}'
        values: _x5 1x5 stale _ _ 1x5 stale
      - series: 'scrapesink_source_health{job="scrapesink", instance="b", dataset="products", source="shop", health="held"}'
        values: _x5 1x5 stale _ _ 1x5 stale
      - series: 'scrapesink_source_health{job="scrapesink", instance="a", dataset="products", source="shop", health="discarded"}'
        values: _x20 1x10 stale
      - series: 'scrapesink_source_health{job="scrapesink", instance="b", dataset="products", source="shop", health="discarded"}'
        values: _x20 1x10 stale
    alert_rule_test:
      - { alertname: ScrapesinkDrift, eval_time: 3m, exp_alerts: [] }
      - alertname: ScrapesinkDrift
        eval_time: 13m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop shows drift
              description: Review the run's findings. Mend the scraper, or release the run if the change is real.
      - alertname: ScrapesinkDrift
        eval_time: 22m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop shows drift
              description: Review the run's findings. Mend the scraper, or release the run if the change is real.
      - alertname: ScrapesinkDrift
        eval_time: 29m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop shows drift
              description: Review the run's findings. Mend the scraper, or release the run if the change is real.
      - { alertname: ScrapesinkDrift, eval_time: 40m, exp_alerts: [] }

  - name: drift that was only reported fires too
    interval: 1m
    input_series:
      - series: 'scrapesink_source_health{job="scrapesink", instance="a", dataset="products", source="shop", health="drift"}'
        values: 1x5
      - series: 'scrapesink_source_health{job="scrapesink", instance="b", dataset="products", source="shop", health="drift"}'
        values: 1x5
    alert_rule_test:
      - alertname: ScrapesinkDrift
        eval_time: 1m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop shows drift
              description: Review the run's findings. Mend the scraper, or release the run if the change is real.
      - { alertname: ScrapesinkRejecting, eval_time: 1m, exp_alerts: [] }

  - name: a source that keeps rejecting fires, and a bad first batch or two does not
    interval: 1m
    input_series:
      - series: 'scrapesink_source_health{job="scrapesink", instance="a", dataset="products", source="shop", health="rejecting"}'
        values: 1x30
      - series: 'scrapesink_source_health{job="scrapesink", instance="b", dataset="products", source="shop", health="rejecting"}'
        values: 1x30
      - series: 'scrapesink_source_health{job="scrapesink", instance="a", dataset="products", source="bad start", health="rejecting"}'
        values: 1 1 stale
      - series: 'scrapesink_source_health{job="scrapesink", instance="b", dataset="products", source="bad start", health="rejecting"}'
        values: 1 1 stale
    alert_rule_test:
      - { alertname: ScrapesinkRejecting, eval_time: 6m, exp_alerts: [] }
      - alertname: ScrapesinkRejecting
        eval_time: 12m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop has too many rejections
              description: Look at the quarantine. Mend the scraper, or change the definition and replay.
      - { alertname: ScrapesinkDrift, eval_time: 12m, exp_alerts: [] }

  - name: a silent source fires, though a replica has gone
    interval: 1m
    input_series:
      - series: 'scrapesink_source_health{job="scrapesink", instance="a", dataset="products", source="shop", health="silent"}'
        values: _x20 1x10
      - series: 'scrapesink_source_health{job="scrapesink", instance="b", dataset="products", source="shop", health="healthy"}'
        values: 1x10 stale
    alert_rule_test:
      - { alertname: ScrapesinkSourceSilent, eval_time: 15m, exp_alerts: [] }
      - alertname: ScrapesinkSourceSilent
        eval_time: 25m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop has sent nothing for too long
              description: Check the scraper's timer and its log, and look for a spool file.

  - name: a short crawl fires
    interval: 1m
    input_series:
      - series: 'scrapesink_source_health{job="scrapesink", instance="a", dataset="products", source="shop", health="short"}'
        values: 1x5
      - series: 'scrapesink_source_health{job="scrapesink", instance="b", dataset="products", source="shop", health="short"}'
        values: 1x5
    alert_rule_test:
      - alertname: ScrapesinkSmallCrawl
        eval_time: 2m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop sent too few records
              description: The crawl died, was blocked or lost its pagination. Check the scraper's log.

  - name: a healthy source and one without runs never fire
    interval: 1m
    input_series:
      - series: 'scrapesink_source_health{job="scrapesink", instance="a", dataset="products", source="shop", health="healthy"}'
        values: 1x30
      - series: 'scrapesink_source_health{job="scrapesink", instance="b", dataset="products", source="shop", health="healthy"}'
        values: 1x30
      - series: 'scrapesink_source_health{job="scrapesink", instance="a", dataset="products", source="undone", health="no_runs"}'
        values: 1x30
      - series: 'scrapesink_source_health{job="scrapesink", instance="b", dataset="products", source="undone", health="no_runs"}'
        values: 1x30
    alert_rule_test:
      - { alertname: ScrapesinkDrift, eval_time: 20m, exp_alerts: [] }
      - { alertname: ScrapesinkRejecting, eval_time: 20m, exp_alerts: [] }
      - { alertname: ScrapesinkSourceSilent, eval_time: 20m, exp_alerts: [] }
      - { alertname: ScrapesinkSmallCrawl, eval_time: 20m, exp_alerts: [] }

  - name: held records are counted once, after an hour, until they are released
    interval: 1m
    input_series:
      - series: 'scrapesink_held_records{job="scrapesink", instance="a", dataset="products", source="shop"}'
        values: 500x70 0x20
      - series: 'scrapesink_held_records{job="scrapesink", instance="b", dataset="products", source="shop"}'
        values: 500x70 0x20
      - series: 'scrapesink_held_records{job="scrapesink", instance="a", dataset="products", source="healthy"}'
        values: 0x90
      - series: 'scrapesink_held_records{job="scrapesink", instance="b", dataset="products", source="healthy"}'
        values: 0x90
    alert_rule_test:
      - { alertname: ScrapesinkHeldRecords, eval_time: 30m, exp_alerts: [] }
      - alertname: ScrapesinkHeldRecords
        eval_time: 65m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop has 500 held records
              description: Release the run if its records are right, and else undo it or discard them.
      - { alertname: ScrapesinkHeldRecords, eval_time: 80m, exp_alerts: [] }

  - name: errors are judged over all replicas, and probes do not hide them
    interval: 1m
    input_series:
      - series: 'scrapesink_http_request_duration_seconds_count{job="scrapesink", instance="a", route="/v1/datasets/:name/records", status="200"}'
        values: 0+45x40
      - series: 'scrapesink_http_request_duration_seconds_count{job="scrapesink", instance="b", route="/v1/datasets/:name/records", status="200"}'
        values: 0+45x40
      - series: 'scrapesink_http_request_duration_seconds_count{job="scrapesink", instance="a", route="/v1/datasets/:name/records", status="503"}'
        values: 0x10 10+10x29
      - series: 'scrapesink_http_request_duration_seconds_count{job="scrapesink", instance="a", route="/readyz", status="200"}'
        values: 0+6000x40
      - series: 'scrapesink_http_request_duration_seconds_count{job="scrapesink", instance="b", route="/readyz", status="200"}'
        values: 0+6000x40
    alert_rule_test:
      - { alertname: ScrapesinkErrors, eval_time: 10m, exp_alerts: [] }
      - alertname: ScrapesinkErrors
        eval_time: 30m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: critical }
            exp_annotations:
              summary: 10% of requests to scrapesink fail
              description: A 503 is the database. For a 500, the service's log has the cause.

  - name: a few errors on an idle replica, a restart and clients' mistakes do not fire
    interval: 1m
    input_series:
      - series: 'scrapesink_http_request_duration_seconds_count{job="scrapesink", instance="a", route="/v1/datasets/:name/records", status="200"}'
        values: 0+1000x19 0+1000x20
      - series: 'scrapesink_http_request_duration_seconds_count{job="scrapesink", instance="a", route="/v1/datasets/:name/records", status="400"}'
        values: 0+500x19 0+500x20
      - series: 'scrapesink_http_request_duration_seconds_count{job="scrapesink", instance="b", route="/v1/datasets/:name/records", status="500"}'
        values: 0+1x40
    alert_rule_test:
      - { alertname: ScrapesinkErrors, eval_time: 19m, exp_alerts: [] }
      - { alertname: ScrapesinkErrors, eval_time: 28m, exp_alerts: [] }

  - name: a replica that is down or has lost its database is named, and a blip is not
    interval: 1m
    input_series:
      - series: 'up{job="scrapesink", instance="a"}'
        values: 1 0 1x20
      - series: 'up{job="scrapesink", instance="b"}'
        values: 1x10 0x10
      - series: 'scrapesink_database_up{job="scrapesink", instance="a"}'
        values: 1x10 0x10
      - series: 'scrapesink_database_up{job="scrapesink", instance="b"}'
        values: 1 0 1x8 stale
    alert_rule_test:
      - { alertname: ScrapesinkDown, eval_time: 1m, exp_alerts: [] }
      - { alertname: ScrapesinkDatabaseDown, eval_time: 1m, exp_alerts: [] }
      - alertname: ScrapesinkDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: critical, instance: b }
            exp_annotations:
              summary: b cannot be scraped
              description: The service is down, or refuses the token. Prometheus's targets page says which.
      - alertname: ScrapesinkDatabaseDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: critical, instance: a }
            exp_annotations:
              summary: a cannot read its database
              description: Check PostgreSQL. While no replica can read it, the alerts about sources are blind.

  - name: having no replica at all fires
    interval: 1m
    input_series:
      - series: 'up{job="scrapesink", instance="a"}'
        values: 1x5 stale
      - series: 'up{job="scrapesink", instance="b"}'
        values: 1x5 stale
    alert_rule_test:
      - alertname: ScrapesinkDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: critical }
            exp_annotations:
              summary: scrapesink cannot be scraped
              description: The service is down, or refuses the token. Prometheus's targets page says which.

  - name: a receiver that stays away fires, and one that is soon back does not
    interval: 1m
    input_series:
      - series: 'scrapesink_undelivered_messages{job="scrapesink", dataset="products", alert="dead", status="retrying"}'
        values: 1x20
      - series: 'scrapesink_undelivered_messages{job="scrapesink", dataset="products", alert="back", status="retrying"}'
        values: 1x10 0x10
    alert_rule_test:
      - alertname: ScrapesinkUndelivered
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, alert: dead }
            exp_annotations:
              summary: The alert dead of products cannot deliver its messages
              description: The console's Alerts tab has the error of each try. A message is given up after a day.
