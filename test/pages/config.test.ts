import { expect, test } from 'vitest';
import { readConfig } from '../../src/config.ts';

const BUCKET = { SCRAPESINK_S3_BUCKET: 'pages' };

test.each([
  [{ SCRAPESINK_PAGE_STORE: 's3' }, 'SCRAPESINK_S3_BUCKET is not set'],
  [{ SCRAPESINK_S3_ENDPOINT: 'http://127.0.0.1:9000' }, 'SCRAPESINK_S3_BUCKET is not set'],
  [{ ...BUCKET, SCRAPESINK_S3_ENDPOINT: 'localhost:9000' }, 'is not a URL'],
  [{ ...BUCKET, SCRAPESINK_S3_ENDPOINT: 'http://127.0.0.1:9000' }, 'Set both'],
  [{ ...BUCKET, SCRAPESINK_S3_ACCESS_KEY_ID: 'key' }, 'Set both'],
])('%j is refused', (env, message) => {
  expect(() => readConfig(env)).toThrow(message);
});
