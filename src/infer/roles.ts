/** What a column's name says about its meaning. */

export type Role =
  | 'row_number'
  | 'scrape_time'
  | 'currency'
  | 'image'
  | 'url'
  | 'id'
  | 'digits'
  | 'time'
  | 'count'
  | 'price'
  | 'stock'
  | 'measure'
  | 'title';

/** Lower-case words with one space between them, and Latin letters without their accents. */
export function wordsOf(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC')
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

/** `words` match whole. `parts` match anywhere, for languages that join words or write no spaces. */
function saying(words: string, parts = ''): RegExp {
  const anywhere = parts === '' ? '' : `|${parts.replaceAll(' ', '|')}`;
  return new RegExp(`(?:^| )(?:${words.replaceAll(' ', '|')})(?: |$)${anywhere}`, 'u');
}

/** The first that fits counts, so that `price_currency` is a currency and `image_url` an image. */
const ROLES: [Role, RegExp][] = [
  [
    'row_number',
    /^(?:|n|no|nr|num|№|(?:row|line|s|sr|sl|lfd) ?(?:no|nr|num|number|id|index)?|index|idx|i|unnamed \d+|column 1|序号)$/,
  ],
  [
    'scrape_time',
    saying(
      'scraped? scraping crawl(?:ed)? fetch(?:ed)? downloaded retrieved collected captured extracted',
      'abgerufen abruf 抓取 采集',
    ),
  ],
  ['currency', saying('currency curr ccy devise moneda moeda valuta waluta валюта', 'wahrung waehrung 货币 币种 通貨')],
  ['image', saying('images? img photos? pictures? thumbnails? thumb logo avatar bild foto imagen фото', '图片 画像')],
  ['url', saying('url link href permalink uri lien enlace ссылка', '链接 网址')],
  [
    'digits',
    saying('zip postcode postal plz phone tel telephone telefon mobile fax version телефон', 'postleitzahl 电话'),
  ],
  [
    'id',
    saying(
      String.raw`id uid uuid guid sku asin isbn\d* ean\d* gtin\d* upc mpn vin code key slug ref reference referencia codigo codice barcode артикул код`,
      String.raw`nummer artikelnr \s(?:no|nr|number)$ 编号 货号 番号 コード`,
    ),
  ],
  ['time', saying('date time timestamp datetime ts at datum fecha data дата', 'zeitpunkt zeitstempel 日期 时间 日時')],
  ['count', saying('count qty quantity percent percentage pct level tier rank anzahl')],
  [
    'price',
    saying(
      'costs? fees? msrp rrp mrp uvp rent salary wage fare amount prix loyer salaire precio preco prezzo prijs pris cena fiyat harga цена ціна стоимость',
      'price preis miete gehalt kosten 价格 價格 售价 価格 値段 가격 السعر قیمت τιμή',
    ),
  ],
  ['stock', saying('stock instock available availability disponible наличие', 'verfugbar lieferbar 库存 在庫')],
  [
    'measure',
    saying(
      'rating score stars weight height width length area lat latitude lon lng longitude rooms',
      'flache gewicht bewertung',
    ),
  ],
  [
    'title',
    saying(
      'title name headline titel nom titre nombre titulo nome titolo naam название наименование',
      'bezeichnung name$ 名称 标题 商品名',
    ),
  ],
];

/** A path's last step says most, but in `price.value` it is the one before. */
export function roleOf(path: string): Role | null {
  const last = path.slice(path.lastIndexOf('.') + 1);
  const words = wordsOf(/^(?:value|raw|text|current)?$/i.test(last) || /\. /.test(path) ? path : last);
  return ROLES.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}
