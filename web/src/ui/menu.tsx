import { ChevronDown, Ellipsis, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { type ReactNode, useRef } from 'react';
import { Button, IconButton } from './button.tsx';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  run(): unknown;
}

interface MenuProps {
  label: string;
  icon?: LucideIcon;
  showsLabel?: boolean;
  /** False stands for an item that does not apply. */
  items: (MenuItem | false)[];
}

/** Not modal, since a modal one injects a style sheet, which the content security policy forbids. */
export function Menu({ label, icon: Icon = Ellipsis, showsLabel, items }: MenuProps): ReactNode {
  // Run once focus is back on the button, so that a dialog that it opens returns there too.
  const chosen = useRef<MenuItem>(undefined);
  const runChosen = (): void => {
    if (chosen.current) setTimeout(chosen.current.run);
    chosen.current = undefined;
  };
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {showsLabel ? (
          <Button>
            <Icon /> {label} <ChevronDown className="-mr-1 text-soft" />
          </Button>
        ) : (
          <IconButton label={label} icon={Icon} />
        )}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={runChosen}
          // The fade is an endless animation, and a closed menu stays until its animation ends.
          className="z-30 max-h-(--radix-popper-available-height) max-w-80 min-w-40 overflow-y-auto rounded-lg border bg-page p-1 shadow-lg max-sm:data-[state=open]:fades-below"
        >
          {items
            .filter((item) => item !== false)
            .map((item, index) => (
              <DropdownMenu.Item
                key={index}
                onSelect={() => {
                  chosen.current = item;
                }}
                className="flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-line/60"
              >
                {item.icon && <item.icon className="size-4 shrink-0 text-soft" />}
                <span className="truncate">{item.label}</span>
              </DropdownMenu.Item>
            ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
