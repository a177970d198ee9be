// A bot as a program: it plays the weakest legal move.
//
//     president arena examples/java casual casual casual --matches 8
//
// `java Bot.java` compiles it for every match. For speed, run `javac Bot.java` once, and put
// `java Bot` in command.txt.
import java.util.Scanner;
import java.util.regex.Pattern;

public class Bot {
    // Java has no JSON reader of its own. To read the view, use a library such as Gson.
    static final Pattern FIRST_MOVE = Pattern.compile("\"kind\": ?\"play\", ?\"legal\": ?\\[\"(.*?)\"");

    public static void main(String[] arguments) {
        var input = new Scanner(System.in, "UTF-8");
        while (input.hasNextLine()) {
            var move = FIRST_MOVE.matcher(input.nextLine());
            // An empty line takes the timeout's choice. To see something, use System.err.
            System.out.println(move.find() ? move.group(1) : "");
            System.out.flush();
        }
    }
}
