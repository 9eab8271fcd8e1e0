#include "base/error.h"

GQuark dowser_error_quark(void)
{
    return g_quark_from_static_string("dowser-error");
}
