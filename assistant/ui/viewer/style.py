"""The analysis board's looks, in the panel's colours."""

from assistant.ui.panel.elements import Colour

STYLE = f"""
QWidget {{ background: {Colour.BACKGROUND}; color: {Colour.TEXT}; font-size: 13px; }}
QComboBox {{ combobox-popup: 0; }}
#muted {{ color: {Colour.MUTED}; }}
#keys {{ color: {Colour.MUTED}; font-size: 11px; }}
#fault {{ color: {Colour.RED}; }}
QPushButton, QComboBox, QLineEdit, QSpinBox {{
    background: {Colour.BUTTON}; border: 1px solid transparent; border-radius: 6px;
    padding: 6px 10px;
}}
QPushButton:hover {{ background: {Colour.EDGE}; }}
QPushButton#leading {{ background: {Colour.GOLD}; color: {Colour.INSET}; }}
QPushButton:disabled, QPushButton#leading:disabled {{
    background: {Colour.HEADER}; color: {Colour.FAINT};
}}
QPushButton:focus, QComboBox:focus, QLineEdit:focus, QSpinBox:focus {{
    border-color: {Colour.BLUE};
}}
QCheckBox:focus {{ color: {Colour.BLUE}; }}
QCheckBox::indicator {{
    width: 10px; height: 10px; border: 2px solid {Colour.MUTED}; border-radius: 4px;
}}
QCheckBox::indicator:checked {{ background: {Colour.GOLD}; border-color: {Colour.GOLD}; }}
QListWidget {{ background: {Colour.INSET}; border: none; border-radius: 6px; outline: none; }}
QTabBar::tab {{ padding: 6px 12px; color: {Colour.MUTED}; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {Colour.TEXT}; border-color: {Colour.GOLD}; }}
QSlider::groove {{ height: 4px; background: {Colour.EDGE}; border-radius: 2px; }}
QSlider::handle {{ width: 14px; margin: -5px 0; background: {Colour.GOLD}; border-radius: 7px; }}
QScrollBar:vertical {{ width: 8px; background: {Colour.INSET}; }}
QScrollBar::handle:vertical {{ min-height: 24px; background: {Colour.EDGE}; border-radius: 4px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""
