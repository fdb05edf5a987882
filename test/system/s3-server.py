"""Runs OpenStack Swift with its S3 interface on loopback, in one process: s3-server.py FOLDER. Prints its address."""

import logging
import os
import sys
from array import array

import eventlet
import eventlet.wsgi

eventlet.monkey_patch()

from swift.common import utils

# Swift would otherwise read /etc/swift and write to the machine's syslog.
utils.ThreadSafeSysLogHandler = lambda *args, **options: logging.NullHandler()
utils.HASH_PATH_PREFIX = utils.HASH_PATH_SUFFIX = b"test"

from swift.account.server import AccountController
from swift.common.http_protocol import SwiftHttpProtocol
from swift.common.ring import RingData
from swift.common.wsgi import loadapp
from swift.container.server import ContainerController
from swift.obj.server import ObjectController

PROXY = """
[DEFAULT]
swift_dir = {folder}
[pipeline:main]
pipeline = s3api tempauth proxy-server
[app:proxy-server]
use = egg:swift#proxy
account_autocreate = true
node_timeout = 60
conn_timeout = 60
[filter:s3api]
use = egg:swift#s3api
auth_pipeline_check = false
[filter:tempauth]
use = egg:swift#tempauth
user_test_tester = secret .admin
"""


class NoCache:
    """Swift insists on memcached, and works with one that keeps nothing."""

    def __getattr__(self, name):
        return lambda *args, **options: None


def serve(app):
    socket = eventlet.listen(("127.0.0.1", 0))
    eventlet.spawn(eventlet.wsgi.server, socket, app, protocol=SwiftHttpProtocol, log_output=False)
    return socket.getsockname()[1]


folder = sys.argv[1]
os.mkdir(f"{folder}/disk")
settings = {"devices": folder, "swift_dir": folder, "mount_check": "false", "container_update_timeout": "60"}
for name, controller in ("account", AccountController), ("container", ContainerController), ("object", ObjectController):
    device = {"id": 0, "zone": 0, "device": "disk", "ip": "127.0.0.1", "port": serve(controller(settings))}
    RingData([array("H", [0, 0])], [device], 31).save(f"{folder}/{name}.ring.gz")
with open(f"{folder}/proxy.conf", "w") as file:
    file.write(PROXY.format(folder=folder))
proxy = loadapp(f"{folder}/proxy.conf")
port = serve(lambda env, respond: proxy({**env, "swift.cache": NoCache()}, respond))
print(f"http://127.0.0.1:{port}", flush=True)
eventlet.Event().wait()
