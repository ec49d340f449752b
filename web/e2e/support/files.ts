import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A file as Playwright takes it. */
export function file(name, content) {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

/** One of the invented reports in lab-files. */
export function labFile(name, as = name) {
  return file(as, readFileSync(join(import.meta.dirname, "../lab-files", name)));
}

/** Drawing commands for text, measured from the top left of a letter page. */
export function text(x, y, string, size = 10) {
  return `BT /F ${size} Tf ${x} ${792 - y} Td (${string.replace(/[()\\]/g, "\\$&")}) Tj ET\n`;
}

export function table(rows, columns = [50, 250, 330, 420], top = 150) {
  return rows.flatMap((row, at) => row.map((cell, column) => text(columns[column], top + 18 * at, cell))).join("");
}

/** A filled box, measured as text is. `style` is its color and any graphics state. */
export function box(x, y, width, height, style = "1 g") {
  return `q ${style} ${x} ${792 - y - height} ${width} ${height} re f Q\n`;
}

const STATES = "/ExtGState << /Faint << /ca 0.25 /CA 0.25 >> /Multiply << /BM /Multiply >> >>";

/**
 * Each page is `{ draw, picture, place, entries }`, where `place` is the matrix that sets the picture under the drawing.
 * With a `place` of null, the drawing sets it, as `/I`. It may use the graphics states `/Faint` and `/Multiply`.
 * `look` draws a form field or markup of 70 by 14 points, and stands for `/Look` in the entries.
 */
export function pdf(name, pages) {
  const objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"];
  const add = (object) => `${objects.push(object)} 0 R`;
  const stream = (entries, data) => add(`<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`);
  const kids = pages.map(({ draw = "", picture, place = "612 0 0 792 0 0", entries = "", look }) => {
    const kind = "/Subtype /Image /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode";
    const image =
      picture && stream(`${kind} /Width ${picture.width} /Height ${picture.height}`, picture.bytes.toString("latin1"));
    const contents = stream("", image && place ? `q ${place} cm /I Do Q\n${draw}` : draw);
    const resources = `<< ${STATES} /Font << /F 3 0 R >> /XObject << ${image ? `/I ${image}` : ""} >> >>`;
    const form = look && stream(`/Subtype /Form /BBox [0 0 70 14] /Resources ${resources}`, look);
    const more = entries.replace("/Look", form);
    return add(`<< /Type /Page /Parent 2 0 R /Resources ${resources} /Contents ${contents} ${more} >>`);
  });
  objects[1] = `<< /Type /Pages /MediaBox [0 0 612 792] /Kids [${kids.join(" ")}] /Count ${kids.length} >>`;
  let body = "%PDF-1.7\n";
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, at) => {
    index += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return file(name, Buffer.from(body + index + end, "latin1"));
}

/** A picture redrawn by the browser as a JPEG: turned clockwise, scaled, blurred or cut to its top share. */
export async function redraw(page, source, { degrees = 0, scale = 1, blur = 0, top = 1 } = {}) {
  // The tests' own pages have no canvas filter, since Safari has none.
  const plain = await page.context().browser().newPage();
  const { data, ...size } = await plain.evaluate(
    async ([base64, degrees, scale, blur, top]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
      const [wide, high, angle] = [image.width * scale, image.height * scale * top, (degrees * Math.PI) / 180];
      const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
      const size = { width: Math.round(wide * cos + high * sin), height: Math.round(wide * sin + high * cos) };
      const canvas = Object.assign(document.createElement("canvas"), size);
      const context = Object.assign(canvas.getContext("2d"), { filter: `blur(${blur}px)` });
      context.translate(size.width / 2, size.height / 2);
      context.rotate(angle);
      context.drawImage(image, 0, 0, image.width, image.height * top, -wide / 2, -high / 2, wide, high);
      return { ...size, data: canvas.toDataURL("image/jpeg", 0.9).split(",")[1] };
    },
    [source.buffer.toString("base64"), degrees, scale, blur, top],
  );
  await plain.close();
  return { ...size, bytes: Buffer.from(data, "base64") };
}

/** Adds an EXIF orientation to a JPEG, as a phone does. 6 says to turn it a quarter clockwise. */
export function withOrientation(jpeg, orientation) {
  const exif = `ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100${`0${orientation}`}0000 00000000`;
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif.replaceAll(" ", ""), "hex"), jpeg.subarray(2)]);
}

/** A page of HTML, printed by the browser. */
export async function printed(context, name, html) {
  const page = await context.newPage();
  await page.setContent(
    `<style>body{margin:0;font:14px sans-serif}td,th{padding:5px 14px;text-align:left}</style>${html}`,
  );
  const content = await page.pdf({ printBackground: true });
  await page.close();
  return file(name, content);
}

/** A PNG of some HTML, see-through wherever that has no background, as a tag of the same size. */
export async function pictureTag(context, html, style = "") {
  const page = await context.newPage();
  await page.setContent(`<div style="display:inline-block;zoom:2;font:14px sans-serif">${html}</div>`);
  const png = await page.locator("body > div").screenshot({ omitBackground: true });
  await page.close();
  const source = `data:image/png;base64,${png.toString("base64")}`;
  return `<img src="${source}" style="width:${png.readUInt32BE(16) / 2}px;${style}">`;
}
