"""The example spider, with the oddity that `-a case=` names."""

import dataclasses
import enum
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import attr
import pydantic
import scrapy
import shop_spider
from scrapy.exceptions import DropItem


class Classic(scrapy.Item):
    sku = scrapy.Field()
    name = scrapy.Field()
    price = scrapy.Field()


@dataclasses.dataclass
class Data:
    sku: str
    name: str
    price: int


@attr.s(auto_attribs=True)
class Attrs:
    sku: str
    name: str
    price: int


class Model(pydantic.BaseModel):
    sku: str
    name: str
    price: int


class Finish(enum.Enum):
    MATT = "matt"


KINDS = [kind(sku=kind.__name__, name="Hinge", price=5) for kind in (dict, Classic, Data, Attrs, Model)]
NOON = datetime(2025, 3, 4, 12)
VALUES = [
    {"sku": "decimal", "price": Decimal("1.299"), "exact": Decimal("12345678901234567890.123456789")},
    {"sku": "zoned", "fetched_at": NOON.replace(tzinfo=timezone(timedelta(hours=5, minutes=30)))},
    {"sku": "naive", "scrapedAt": NOON},
    {"sku": "zyte", "metadata": {"dateDownloaded": "2025-03-04T01:00:00Z"}},
    {
        "sku": "others",
        "day": date(2025, 3, 4),
        "tags": {"e", "d", "c", "b", "a"},
        "finish": Finish.MATT,
        "part": Data("P", "Pin", 1),
        "raw": "é".encode(),
        "text": "\u2028\U0001f529\n",
        "unknown": (float("nan"), Decimal("Infinity"), True),
    },
]


class Picky:
    def process_item(self, item, spider=None):
        if item["sku"] == "P1-0":
            raise DropItem("unwanted")
        return {**item, "brand": "Picked"}


class Faulty:
    def process_item(self, item, spider=None):
        if item["sku"] == "P1-0":
            raise KeyError("fault in a pipeline")
        return item


class OddSpider(shop_spider.ShopSpider):
    custom_settings = {}
    case = ""

    def start_requests(self):
        yield scrapy.Request(self.start_urls[0])
        if self.case == "start fails":
            raise KeyError("fault at the start")

    async def start(self):
        for request in self.start_requests():
            yield request

    def parse(self, response):
        if self.case == "kinds":
            yield from KINDS
        elif self.case == "values":
            yield from ({"name": "Hinge", "price": 5, **values} for values in VALUES)
        elif self.case == "flood":
            for n in range(500):
                print("yielded", flush=True)
                yield {"sku": n, "name": "Hinge", "price": 5}
        else:
            yield from super().parse(response)
        if self.case == "callback fails":
            raise KeyError("fault in a callback")
        if self.case.startswith("/"):
            yield response.follow(self.case, errback=self.ignore)

    def ignore(self, failure):
        pass
