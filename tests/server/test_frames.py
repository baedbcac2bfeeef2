"""Our own framing agrees with the library's, and leaves it whatever is unusual."""

import json
import socket
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from coinche.server.runtime.frames import PING, is_ping, is_pong, text_frame, text_in
from tests.serving import new_key

SIZES = [0, 1, 2, 3, 4, 125, 126, 127, 128, 1024, 65_535]


def from_client(data, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


@pytest.mark.parametrize("size", [*SIZES, 65_536])
def test_what_we_write(size):
    assert text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)
    assert Frame(Opcode.PING, b"").serialize(mask=False) == PING


@pytest.mark.parametrize("size", SIZES)
def test_only_exactly_one_whole_text_within_the_limit_is_read(size):
    frame = from_client(text := bytes(Random(size).choices(range(128), k=size)))
    assert text_in(frame, size) == text and text_in(frame, size - 1) is None
    others = [frame[:cut] for cut in (*range(min(len(frame), 140)), -1)] + [frame + b"\x81", frame * 2]
    others += [from_client(text, Opcode.BINARY), from_client(text, fin=False), from_client(text, Opcode.CONT)]
    others += [text_frame(text), from_client(b"x" * 65_536)[:133], bytes([frame[0] | 0x40]) + frame[1:]]
    assert {text_in(other, 10**6) for other in others} == {None}


@pytest.mark.parametrize("size", [0, 4, 125])
def test_pings_and_pongs(size):
    ping, pong = (from_client(b"x" * size, opcode) for opcode in (Opcode.PING, Opcode.PONG))
    assert [is_ping(ping), is_pong(pong), is_ping(pong), is_pong(ping)] == [True, True, False, False]
    assert not any(map(is_pong, (pong[:-1], pong + ping, b"")))


def test_a_frame_that_comes_in_pieces_is_not_taken_for_the_frame_that_its_end_looks_like(server):
    def action(key):
        return json.dumps({"action": "pass", "version": 0, "key": key}).encode()

    with server.open_table().follow() as follower:
        wire, keys = follower.socket.socket, [new_key() for _ in range(3)]
        wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        assert follower.socket.ping().wait(20)
        inner = from_client(action(keys[1]))
        # The answer to the first message shows that the head of the second has been read, and its payload not.
        wire.sendall(from_client(action(keys[0])) + bytes([0x82, 0x80 + len(inner), 0, 0, 0, 0]))
        assert follower.next("key")["key"] == keys[0]
        wire.sendall(inner)
        assert follower.next("key")["key"] is None
        assert follower.act("pass", key=keys[2])["key"] == keys[2]


def test_a_text_must_be_utf_8_though_a_fragment_may_end_within_a_letter(server):
    key = "é" * 16
    text = json.dumps({"key": key}, ensure_ascii=False).encode()
    whole, split = from_client(text), from_client(text[:10], fin=False) + from_client(text[10:], Opcode.CONT)
    host = server.open_table()
    for good in ([], [whole, split]):
        with host.follow() as follower:
            for frames in good:
                follower.socket.socket.sendall(frames)
                assert follower.next("key")["key"] == key
            follower.socket.socket.sendall(from_client(text[:10]))
            with pytest.raises(ConnectionClosed, match="received 1007"):
                follower.next("key")
