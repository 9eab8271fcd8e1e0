# Each folder lists its own sources and tests in its `sources.am`.

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir) -I$(builddir) $(LIBRARIES_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wformat=2 -Wundef -Wwrite-strings
ARFLAGS = cr
LDADD = libdowser.a $(LIBRARIES_LIBS)

noinst_LIBRARIES = libdowser.a
libdowser_a_SOURCES =
nodist_libdowser_a_SOURCES = $(GENERATED)
bin_PROGRAMS =
noinst_PROGRAMS =

check_PROGRAMS = tests/suite
tests_suite_SOURCES =
tests_suite_CPPFLAGS = $(AM_CPPFLAGS) $(CRITERION_CFLAGS) \
	-DSOURCE_FOLDER='"$(abs_srcdir)"' -DBUILD_FOLDER='"$(abs_builddir)"'
tests_suite_LDADD = $(LDADD) $(CRITERION_LIBS)

check-local: tests/suite $(bin_PROGRAMS) $(noinst_PROGRAMS)
	tests/suite

GENERATED =
BUILT_SOURCES = $(GENERATED)
CLEANFILES = $(GENERATED)
EXTRA_DIST = LICENSE debian scripts

%.tab.c %.tab.h: %.y
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(BISON) -Wall -Werror --header -o $*.tab.c $<

%.lex.c: %.re
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(RE2C) -W -o $@ $<

include base/sources.am
include models/sources.am
include models/net/sources.am
include models/readers.am
include models/net/read/sources.am
include models/uppaal/sources.am
include models/steps/sources.am
include models/zones/sources.am
include abstraction/sources.am
include heuristics/sources.am
include search/sources.am
include search/blind/sources.am
include search/linear/sources.am
include search/reduce/sources.am
include search/shorten/sources.am
include search/shortest/sources.am
include search/soundness/sources.am
include search/stubborn/sources.am
include search/symmetry/sources.am
include search/timed/sources.am
include search/portfolio/sources.am
include search/walk/sources.am
include trace/sources.am
include trace/page/sources.am
include cli/sources.am
include bench/sources.am
include docs/sources.am
include tests/sources.am
