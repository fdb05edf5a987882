"""A small spider that sends a shop's products to scrapesink: `scrapy runspider shop_spider.py -a url=...`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import scrapy
from scrapesink import ScrapesinkPipeline
from scrapy.http import TextResponse


class ShopSpider(scrapy.Spider):
    name = "shop"
    custom_settings = {"ITEM_PIPELINES": {ScrapesinkPipeline: 900}}

    def __init__(self, url: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.start_urls = [url]

    def parse(self, response: TextResponse) -> Iterator[Any]:
        # The values go as the site writes them. The service reads "4,50 €" and "In stock".
        for card in response.css(".product"):
            yield {
                "sku": card.attrib.get("data-sku"),
                "name": card.css(".name::text").get(),
                "price": card.css(".price::text").get(),
                "in_stock": card.css(".stock::text").get(),
            }
        yield from response.follow_all(css="a.next")
