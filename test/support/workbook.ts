import { crc32, deflateRawSync } from 'node:zlib';

/** Written by hand, since a library would not write what is wrong. A part is its content, or `{ deflated, size }`. */
export function zip(parts) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [path, part] of Object.entries(parts)) {
    const {
      deflated,
      size,
      crc = 0,
    } = part.deflated ? part : { deflated: deflateRawSync(part), size: Buffer.byteLength(part), crc: crc32(part) };
    const common = [
      u16(20),
      u16(0),
      u16(8),
      u32(0),
      u32(crc),
      u32(deflated.length),
      u32(size),
      u16(path.length),
      u16(0),
    ];
    const body = Buffer.concat([u32(0x04034b50), ...common, Buffer.from(path), deflated]);
    directory.push(u32(0x02014b50), u16(20), ...common, Buffer.alloc(10), u32(offset), Buffer.from(path));
    bodies.push(body);
    offset += body.length;
  }
  const [listing, count] = [Buffer.concat(directory), u16(bodies.length)];
  return Buffer.concat([
    ...bodies,
    listing,
    u32(0x06054b50),
    u32(0),
    count,
    count,
    u32(listing.length),
    u32(offset),
    u16(0),
  ]);
}

const u16 = (value) => Buffer.from(Uint16Array.of(value).buffer);
const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);

const links = (targets) =>
  `<Relationships>${Object.entries(targets)
    .map(([type, path]) => `<Relationship Id="${type}" Type="x/${type}" Target="${path}"/>`)
    .join('')}</Relationships>`;

export const SHEET = 'xl/sheet.xml';

/** Style 1 is a date, 2 a percentage and 3 a padded code. */
export function workbookParts(rowsXml, strings = []) {
  return {
    '_rels/.rels': links({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': links({ worksheet: 'sheet.xml', sharedStrings: 'strings.xml', styles: 'styles.xml' }),
    'xl/workbook.xml':
      '<workbook xmlns:r="r"><workbookPr date1904="0"/><sheet name="Data" r:id="worksheet"/></workbook>',
    'xl/strings.xml': `<sst>${strings.map((text) => `<si><t xml:space="preserve">${text}</t></si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs>${[0, 14, 10, 164].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    [SHEET]: `<worksheet><sheetData>${rowsXml}</sheetData></worksheet>`,
  };
}
