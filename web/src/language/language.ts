const KEY = 'language';

export const IS_CHINESE = (localStorage.getItem(KEY) ?? navigator.language).startsWith('zh');
export const LANGUAGE = IS_CHINESE ? 'zh' : 'en';
export const LOCALE = IS_CHINESE ? 'zh-CN' : navigator.language.startsWith('en-') ? navigator.language : 'en';

/** Every text is written in both languages where it is used, so one that lacks its Chinese does not compile. */
export function t(english: string, chinese: string): string {
  return IS_CHINESE ? chinese : english;
}

export const COLON = t(': ', '：');
export const listed = (items: readonly string[]): string => items.join(t(', ', '、'));

/** A view is in its address, so a reload comes back to it. */
export function switchLanguage(): void {
  localStorage.setItem(KEY, IS_CHINESE ? 'en' : 'zh');
  location.reload();
}
