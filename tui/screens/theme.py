"""One of our themes as Textual's, which colours the frames and the background."""

from textual.theme import Theme as TextualTheme

from tui.draw.theme import Theme


def textual_theme(theme: Theme) -> TextualTheme:
    color = {role: f"ansi_{value}" if theme.ansi else value for role, value in theme.colors.items()}
    return TextualTheme(
        name=theme.name,
        primary=color["accent"],
        accent=color["accent"],
        foreground=color["foreground"],
        background=color["background"],
        surface=color["surface"],
        dark=theme.dark,
        ansi=theme.ansi,
        variables={"ansi-background": "ansi_black", "ansi-foreground": "ansi_white"} if theme.ansi else {},
    )
