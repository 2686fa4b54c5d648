import { Printer } from 'lucide-react';
import { queryClient } from '../api/http.ts';
import { t } from '../language/language.ts';
import type { MenuItem } from '../ui/menu.tsx';

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** The browser writes the PDF, so it has the reader's fonts and sharp charts. The page is first laid out at the paper's width. */
async function printBoard(): Promise<void> {
  const { dataset } = document.documentElement;
  while (queryClient.isFetching() > 0 || document.querySelector('figure [aria-busy]')) await pause(100);
  dataset.paper = '';
  addEventListener('afterprint', () => delete dataset.paper, { once: true });
  // Charts measure themselves, and are then drawn again.
  await pause(500);
  print();
}

export const PRINT_ITEM: MenuItem = {
  label: t('Print, or save as PDF', '打印或保存为 PDF'),
  icon: Printer,
  run: printBoard,
};
