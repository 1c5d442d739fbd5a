"""A real S3 server on loopback: SeaweedFS, which checks signatures and keeps its files on disk."""

import json
import shutil
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.needs import need
from tests.servers import Process, free_port

ACCESS_KEY, SECRET_KEY = "invented-access-key", "invented/secret+key"
# Anyone may read this one, as if it had been set up wrongly.
PUBLIC = "public"
IDENTITIES = [
    {
        "name": "portal",
        "credentials": [{"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}],
        "actions": ["Admin", "Read", "List", "Write"],
    },
    {"name": "anonymous", "actions": [f"Read:{PUBLIC}"]},
]


class S3:
    """It may be stopped and started again, and keeps what it held."""

    def __init__(self, folder):
        self.program = need(shutil.which("weed"), "SeaweedFS")
        self.folder, self.running = Path(folder), ExitStack()
        self.ports = {}
        for part in ("master", "volume", "filer", "s3"):
            self.ports |= {f"{part}.port": free_port(), f"{part}.port.grpc": free_port()}
        self.url = f"http://127.0.0.1:{self.ports['s3.port']}"
        (self.folder / "s3.json").write_text(json.dumps({"identities": IDENTITIES}))
        self.client = boto3.client(
            "s3",
            endpoint_url=self.url,
            region_name="us-east-1",
            aws_access_key_id=ACCESS_KEY,
            aws_secret_access_key=SECRET_KEY,
            config=Config(proxies={}, retries={"total_max_attempts": 1}, read_timeout=10),
        )

    def start(self):
        options = self.ports | {
            "dir": self.folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 1000,
            "s3": "true",
            "s3.config": self.folder / "s3.json",
            "s3.port.iceberg": 0,
            "volume.max": 100,
        }
        command = [self.program, "server", *(f"-{name}={each}" for name, each in options.items())]
        self.process = self.running.enter_context(Process(command, cwd=self.folder))
        self.process.wait_for(self._takes_files, "S3 took a file")

    def _takes_files(self):
        with suppress(BotoCoreError, ClientError):
            if not self.client.list_buckets()["Buckets"]:
                self.client.create_bucket(Bucket=PUBLIC)
            return self.client.put_object(Bucket=PUBLIC, Key="ready", Body=bytes(4096))

    def stop(self):
        self.process.popen.kill()
        self.running.close()

    def variables(self, bucket):
        return {
            "STORMWATER_S3_URL": f"{self.url}/{bucket}",
            "STORMWATER_S3_ACCESS_KEY": ACCESS_KEY,
            "STORMWATER_S3_SECRET_KEY": SECRET_KEY,
            "AWS_EC2_METADATA_DISABLED": "true",
            "no_proxy": "127.0.0.1",
        }

    def new_bucket(self, bucket):
        self.client.create_bucket(Bucket=bucket)
        return self.variables(bucket)

    def names(self, bucket, prefix=""):
        listed = self.client.list_objects_v2(Bucket=bucket, Prefix=prefix)
        return {each["Key"] for each in listed.get("Contents", ())}


@contextmanager
def s3():
    with tempfile.TemporaryDirectory() as folder:
        server = S3(folder)
        try:
            server.start()
            yield server
        finally:
            server.stop()
