<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>lab</groupId>
  <artifactId>digits</artifactId>
  <version>1</version>
</project>
