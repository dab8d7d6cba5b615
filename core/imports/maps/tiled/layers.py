"""A Tiled map's layers, taken out of their groups and unpacked."""

import struct
import zlib
from base64 import b64decode
from collections.abc import Iterator

from msgspec import Struct
from zstandard import ZstdDecompressor, ZstdError

from core.check.fault import BadValue, quotable
from core.imports.maps.tiled.schema import Chunk, Layer, TiledMap
from core.model.cell import Cell

MOST_LAYERS = 500
MOST_TILES = 2_000_000
ID_BITS = 0x0FFFFFFF  # the rest are flips and turns


class Sheet(Struct):
    """A layer that is no group."""

    lineage: tuple[Layer, ...]  # itself, and then the groups that it is in
    patches: list[tuple[Chunk, list[int]]] = []

    @property
    def layer(self) -> Layer:
        return self.lineage[0]

    @property
    def name(self) -> str:
        return quotable(self.layer.name)

    @property
    def offset(self) -> tuple[float, float]:
        return sum(each.offsetx for each in self.lineage), sum(each.offsety for each in self.lineage)

    def tiles(self) -> Iterator[tuple[Cell, int]]:
        for chunk, gids in self.patches:
            for n, gid in enumerate(gids):
                if tile := gid & ID_BITS:
                    yield Cell(chunk.x + n % chunk.width, chunk.y + n // chunk.width), tile


def sheets_of(tiled: TiledMap) -> list[Sheet]:
    sheets = list(_ungrouped(tiled.layers, ()))
    if max(len(sheets), len(tiled.tilesets)) > MOST_LAYERS:
        raise BadValue("mapfile.layers", most=MOST_LAYERS)
    chunks = [(sheet, chunk) for sheet in sheets for chunk in _chunks(tiled, sheet.layer)]
    if sum(chunk.width * chunk.height for _, chunk in chunks) > MOST_TILES:
        raise BadValue("mapfile.cells", most=MOST_TILES)
    for sheet, chunk in chunks:
        try:
            gids = _unpacked(sheet.layer, chunk)
        except (ValueError, struct.error, zlib.error, ZstdError):
            gids = None
        if gids is None or len(gids) != chunk.width * chunk.height:
            raise BadValue("mapfile.tiles", layer=sheet.name, width=chunk.width, height=chunk.height)
        sheet.patches.append((chunk, gids))
    return sheets


def _ungrouped(layers: list[Layer], groups: tuple[Layer, ...]) -> Iterator[Sheet]:
    for layer in layers:
        if layer.type == "group":
            yield from _ungrouped(layer.layers, (layer, *groups))
        else:
            yield Sheet((layer, *groups))


def _chunks(tiled: TiledMap, layer: Layer) -> list[Chunk]:
    if layer.chunks or layer.data is None or (tiled.infinite and not layer.data):
        return layer.chunks
    return [Chunk(layer.width or tiled.width, layer.height or tiled.height, data=layer.data)]


def _unpacked(layer: Layer, chunk: Chunk) -> list[int]:
    """No more is unpacked than it takes to see that there is too much."""
    count = chunk.width * chunk.height
    if isinstance(chunk.data, list):
        return chunk.data
    if layer.encoding in ("csv", ""):
        return [int(word) for word in chunk.data.replace(",", " ").split(maxsplit=count)]
    if layer.encoding != "base64" or layer.compression not in (None, "", "zlib", "gzip", "zstd"):
        raise BadValue("mapfile.packing", how=quotable(f"{layer.encoding} {layer.compression or ''}".strip()))
    data = b64decode(chunk.data)
    if layer.compression == "zstd":
        data = ZstdDecompressor().stream_reader(data).read(4 * count + 1)
    elif layer.compression:
        data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, 4 * count + 1)  # either header
    return list(struct.unpack(f"<{count}I", data))
