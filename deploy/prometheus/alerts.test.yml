# promtool test rules alerts.test.yml. The instances a and b are two replicas.
rule_files:
  - alerts.yml

evaluation_interval: 1m

tests:
  - name: a rejection spike is one alert, and ends with its finding
    interval: 1m
    input_series:
      - series: 'scrapesink_drift{job="scrapesink", instance="a", dataset="products", source="shop", check="rejection_spike", field="price"}'
        values: _x5 1x25 stale
      - series: 'scrapesink_drift{job="scrapesink", instance="b", dataset="products", source="shop", check="rejection_spike", field="price"}'
        values: _x5 1x25 stale
      - series: 'scrapesink_rejection_ratio{job="scrapesink", instance="a", dataset="products", source="shop"}'
        values: 0.9x30 0x30
      - series: 'scrapesink_rejection_ratio{job="scrapesink", instance="b", dataset="products", source="shop"}'
        values: 0.9x30 0x30
    alert_rule_test:
      - { alertname: ScrapesinkRejectionSpike, eval_time: 3m, exp_alerts: [] }
      - alertname: ScrapesinkRejectionSpike
        eval_time: 25m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop, field: price }
            exp_annotations:
              summary: products/shop has far more rejections than usual
              description: Look at the quarantine. Mend the scraper, or change the definition and replay.
      - { alertname: ScrapesinkDrift, eval_time: 25m, exp_alerts: [] }
      - { alertname: ScrapesinkMostlyRejected, eval_time: 25m, exp_alerts: [] }
      - { alertname: ScrapesinkRejectionSpike, eval_time: 40m, exp_alerts: [] }

  - name: a new source that is mostly rejected fires, and a bad first batch or two times 30% does not
    interval: 1m
    input_series:
      - series: 'scrapesink_rejection_ratio{job="scrapesink", instance="a", dataset="products", source="shop"}'
        values: 0.8x30
      - series: 'scrapesink_rejection_ratio{job="scrapesink", instance="b", dataset="products", source="shop"}'
        values: 0.8x30
      - series: 'scrapesink_rejection_ratio{job="scrapesink", instance="a", dataset="products", source="bad start"}'
        values: 1 1 0.01x28
      - series: 'scrapesink_rejection_ratio{job="scrapesink", instance="b", dataset="products", source="bad start"}'
        values: 1 1 0.01x28
      - series: 'scrapesink_rejection_ratio{job="scrapesink", instance="a", dataset="products", source="messy"}'
        values: 0.3x30
      - series: 'scrapesink_rejection_ratio{job="scrapesink", instance="b", dataset="products", source="messy"}'
        values: 0.3x30
    alert_rule_test:
      - { alertname: ScrapesinkMostlyRejected, eval_time: 2m, exp_alerts: [] }
      - alertname: ScrapesinkMostlyRejected
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop has 80% of its run rejected
              description: Look at the quarantine. Mend the scraper, or change the definition and replay.

  - name: each finding is one alert, which outlasts a restart of every replica
    interval: 1m
    input_series:
      - series: 'scrapesink_drift{job="scrapesink", instance="a", dataset="products", source="shop", check="field_lost", field="brand"}'
        values: 1x10 stale _ _ 1x10
      - series: 'scrapesink_drift{job="scrapesink", instance="b", dataset="products", source="shop", check="field_lost", field="brand"}'
        values: 1x10 stale _ _ 1x10
      - series: 'scrapesink_drift{job="scrapesink", instance="a", dataset="products", source="shop", check="low_count"}'
        values: 1x10 stale _ _ 1x10
      - series: 'scrapesink_drift{job="scrapesink", instance="b", dataset="products", source="shop", check="low_count"}'
        values: 1x10 stale _ _ 1x10
    alert_rule_test:
      - alertname: ScrapesinkDrift
        eval_time: 12m
        exp_alerts:
          - exp_labels:
              { job: scrapesink, severity: warning, dataset: products, source: shop, check: field_lost, field: brand }
            exp_annotations:
              summary: products/shop shows field_lost in brand
              description: Look at the run's findings. Mend the scraper, or release the run if the change is real.
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop, check: low_count }
            exp_annotations:
              summary: products/shop shows low_count
              description: Look at the run's findings. Mend the scraper, or release the run if the change is real.
      - { alertname: ScrapesinkRejectionSpike, eval_time: 12m, exp_alerts: [] }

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
              description: Release the run if its records are right, and else discard them.
      - { alertname: ScrapesinkHeldRecords, eval_time: 80m, exp_alerts: [] }

  - name: a source is silent after 26 hours, though a replica has gone
    interval: 1m
    input_series:
      - series: 'scrapesink_last_ingest_timestamp_seconds{job="scrapesink", instance="a", dataset="products", source="shop"}'
        values: 0x1620
      - series: 'scrapesink_last_ingest_timestamp_seconds{job="scrapesink", instance="b", dataset="products", source="shop"}'
        values: 0x60 stale
      - series: 'scrapesink_last_ingest_timestamp_seconds{job="scrapesink", instance="a", dataset="products", source="daily"}'
        values: 0x1439 86400x180
      - series: 'scrapesink_last_ingest_timestamp_seconds{job="scrapesink", instance="b", dataset="products", source="daily"}'
        values: 0x60 stale
    alert_rule_test:
      - { alertname: ScrapesinkSourceSilent, eval_time: 25h, exp_alerts: [] }
      - alertname: ScrapesinkSourceSilent
        eval_time: 27h
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop has sent nothing for 1d 3h 0m 0s
              description: Check the scraper's schedule and its log, and look for a spool file.

  - name: a crawl that died at 30% fires
    interval: 1m
    input_series:
      - series: 'scrapesink_run_size_ratio{job="scrapesink", instance="a", dataset="products", source="shop"}'
        values: 0+0.03x9 0.3x60
      - series: 'scrapesink_run_size_ratio{job="scrapesink", instance="b", dataset="products", source="shop"}'
        values: 0+0.03x9 0.3x60
      - series: 'scrapesink_last_ingest_timestamp_seconds{job="scrapesink", instance="a", dataset="products", source="shop"}'
        values: 0+60x9 600x60
      - series: 'scrapesink_last_ingest_timestamp_seconds{job="scrapesink", instance="b", dataset="products", source="shop"}'
        values: 0+60x9 600x60
    alert_rule_test:
      - { alertname: ScrapesinkSmallCrawl, eval_time: 35m, exp_alerts: [] }
      - alertname: ScrapesinkSmallCrawl
        eval_time: 45m
        exp_alerts:
          - exp_labels: { job: scrapesink, severity: warning, dataset: products, source: shop }
            exp_annotations:
              summary: products/shop stopped at 30% of its usual size
              description: The crawl died, was blocked or lost its pagination. Check the scraper's log.

  - name: a healthy crawl of five hours never fires, from its first batch after a quiet spell to long after its end
    interval: 1m
    input_series:
      - series: 'scrapesink_run_size_ratio{job="scrapesink", instance="a", dataset="products", source="shop"}'
        values: 1x59 0+0.003x299 0.9x120
      - series: 'scrapesink_run_size_ratio{job="scrapesink", instance="b", dataset="products", source="shop"}'
        values: 1x59 0+0.003x299 0.9x120
      - series: 'scrapesink_last_ingest_timestamp_seconds{job="scrapesink", instance="a", dataset="products", source="shop"}'
        values: 0x59 3600+60x299 21600x120
      - series: 'scrapesink_last_ingest_timestamp_seconds{job="scrapesink", instance="b", dataset="products", source="shop"}'
        values: 0x59 3600+60x299 21600x120
    alert_rule_test:
      - { alertname: ScrapesinkSmallCrawl, eval_time: 59m, exp_alerts: [] }
      - { alertname: ScrapesinkSmallCrawl, eval_time: 60m, exp_alerts: [] }
      - { alertname: ScrapesinkSmallCrawl, eval_time: 66m, exp_alerts: [] }
      - { alertname: ScrapesinkSmallCrawl, eval_time: 2h, exp_alerts: [] }
      - { alertname: ScrapesinkSmallCrawl, eval_time: 200m, exp_alerts: [] }
      - { alertname: ScrapesinkSmallCrawl, eval_time: 7h, exp_alerts: [] }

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
