export const textOrder = `
-- As people sort: by letter before case, item 9 before item 10, and Chinese by pinyin, after Latin.
DO $$ BEGIN
  CREATE COLLATION app.text_order (provider = icu, locale = 'zh-u-kn-kr-latn-hani');
EXCEPTION WHEN feature_not_supported THEN
  -- A server that was built without ICU.
  CREATE COLLATION app.text_order FROM "C";
END $$;
`;
