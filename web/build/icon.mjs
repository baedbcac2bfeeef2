// The home-screen icon is a heart card on the felt. Phones need a PNG, so it is drawn here pixel by pixel.
import { crc32, deflateSync } from "node:zlib";

const FELT = [15, 81, 56];
const PAPER = [253, 250, 242];
const RED = [196, 32, 41];
const TILT = -0.14;
const SAMPLES = [1 / 6, 3 / 6, 5 / 6];

/** The colour at a point, where the icon spans -1 to 1. */
function colourAt(across, down) {
  const x = across * Math.cos(TILT) + down * Math.sin(TILT);
  const y = down * Math.cos(TILT) - across * Math.sin(TILT);
  if (Math.hypot(Math.max(Math.abs(x) - 0.36, 0), Math.max(Math.abs(y) - 0.56, 0)) > 0.09) return FELT;
  const [u, v] = [x / 0.27, 0.12 - y / 0.28];
  return (u * u + v * v - 1) ** 3 < u * u * v ** 3 ? RED : PAPER;
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const framed = Buffer.alloc(body.length + 8);
  framed.writeUInt32BE(data.length);
  body.copy(framed, 4);
  framed.writeUInt32BE(crc32(body), body.length + 4);
  return framed;
}

export function icon(size) {
  const stride = 3 * size + 1;
  const pixels = Buffer.alloc(stride * size);
  const at = (pixel) => (2 * pixel) / size - 1;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const colours = SAMPLES.flatMap((dy) => SAMPLES.map((dx) => colourAt(at(column + dx), at(row + dy))));
      for (let channel = 0; channel < 3; channel++) {
        const sum = colours.reduce((total, colour) => total + colour[channel], 0);
        pixels[row * stride + 1 + 3 * column + channel] = sum / colours.length;
      }
    }
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(size, 0);
  header.writeUInt32BE(size, 4);
  const chunks = [chunk("IHDR", header), chunk("IDAT", deflateSync(pixels)), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]);
}
