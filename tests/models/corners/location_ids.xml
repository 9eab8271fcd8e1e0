<?xml version="1.0" encoding="utf-8"?>
<!-- Locations may have no name, and an id means something else in each template.
     expect satisfied in 3: E<> P.end && Q.end
     expect satisfied in 1: E<> P._id1 && Q._id2
     expect violated: E<> P._id0 && Q.end
-->
<nta>
  <declaration>chan go;</declaration>
  <template>
    <name>P</name>
    <location id="id0"/>
    <location id="id1"/>
    <location id="id2"><name>end</name></location>
    <init ref="id0"/>
    <transition><source ref="id0"/><target ref="id1"/></transition>
    <transition>
      <source ref="id1"/><target ref="id2"/><label kind="synchronisation">go!</label>
    </transition>
  </template>
  <template>
    <name>Q</name>
    <location id="id0"><name>end</name></location>
    <location id="id1"/>
    <location id="id2"/>
    <init ref="id2"/>
    <transition>
      <source ref="id2"/><target ref="id1"/><label kind="synchronisation">go?</label>
    </transition>
    <transition><source ref="id1"/><target ref="id0"/></transition>
  </template>
  <system>system P, Q;</system>
</nta>
