<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-discriminant-playground">
    <comment>Discriminant Playground file</comment>
    <sub-class-of type="application/json"/>
    <icon name="discriminant-playground"/>
    <glob pattern="*.discriminant"/>
  </mime-type>
</mime-info>
