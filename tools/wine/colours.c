/* Windows' UISettings, as far as Qt uses it: to ask for the desktop's colours.
 *
 * Wine 8 has none, and Qt then aborts without a word. With this in Wine, an installer's programs
 * run there unchanged.
 */
#include <windows.h>

typedef struct { BYTE alpha, red, green, blue; } Colour;
enum { BACKGROUND, FOREGROUND }; /* the other kinds are shades of the accent */

static HRESULT itself(void *object, REFIID wanted, void **result) {
    *result = object;
    return S_OK;
}

static ULONG count_references(void *object) { return 1; }

static HRESULT lacking(void) { return E_NOTIMPL; }

static HRESULT get_colour(void *object, int kind, Colour *result) {
    Colour white = {255, 255, 255, 255}, black = {255, 0, 0, 0}, blue = {255, 0, 120, 215};
    *result = kind == BACKGROUND ? white : kind == FOREGROUND ? black : blue;
    return S_OK;
}

/* An object is the address of its methods, and these six come first in each. */
#define INSPECTABLE itself, count_references, count_references, lacking, lacking, lacking

static void *settings_methods[] = {INSPECTABLE, get_colour, lacking, lacking};
static void **settings = settings_methods;

static HRESULT activate(void *factory, void **result) { return itself(&settings, NULL, result); }

static void *factory_methods[] = {INSPECTABLE, activate};
static void **factory = factory_methods;

__declspec(dllexport) HRESULT DllGetActivationFactory(void *name, void **result) {
    return itself(&factory, NULL, result);
}
