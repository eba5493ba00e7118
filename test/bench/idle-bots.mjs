export const IDLE_JAVA = `import java.io.*;
public class Idle {
  public static void main(String[] args) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) if (line.equals("END")) System.out.println(">> STAY");
  }
}`;

export const IDLE_C = `#include <stdio.h>
int main(void) {
  for (char line[4096]; fgets(line, sizeof line, stdin); ) if (line[0] == 'E') puts(">> STAY"), fflush(stdout);
}`;
