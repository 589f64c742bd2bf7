# PyInstaller's way in. The recipe is in a module, where it can be typed and tested.
from installers.freezing import freeze

freeze()
