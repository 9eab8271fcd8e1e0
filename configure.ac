AC_INIT([dowser], [0.3.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_SRCDIR([models/network.h])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_CHECK_PROG([BISON], [bison], [bison])
AS_IF([test -z "$BISON"], [AC_MSG_ERROR([Bison is missing])])
AC_CHECK_PROG([RE2C], [re2c], [re2c])
AS_IF([test -z "$RE2C"], [AC_MSG_ERROR([re2c is missing])])
AC_CHECK_PROG([LOWDOWN], [lowdown], [lowdown])
AS_IF([test -z "$LOWDOWN"], [AC_MSG_ERROR([lowdown is missing])])

PKG_CHECK_MODULES([LIBRARIES], [glib-2.0 >= 2.74 expat jansson libxxhash])

# Loading nauty and the library that it needs would add most of a millisecond to every run.
PKG_CHECK_MODULES([NAUTY], [nauty])
AC_CHECK_LIB([:libnauty.a], [nausparse_freedyn], [NAUTY_LIBS=-l:libnauty.a])
LIBRARIES_CFLAGS="$LIBRARIES_CFLAGS $NAUTY_CFLAGS"
LIBRARIES_LIBS="$LIBRARIES_LIBS $NAUTY_LIBS"

AC_CHECK_HEADER([uthash.h], [], [AC_MSG_ERROR([uthash is missing])])
AC_SEARCH_LIBS([log], [m])
PKG_CHECK_MODULES([CRITERION], [criterion], [],
                  [AC_MSG_WARN([Criterion is missing, so `make check` will not build])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
