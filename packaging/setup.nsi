; The setup program for Windows. It installs for one user, so it needs no administrator.
; The player's own files are in another folder, which neither it nor the uninstaller touches.
; makensis is given VERSION, APP (the frozen folder), ICON, KILOBYTES and OUTPUT.

Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true

!define NAME "FreeCell Assistant"
!define COMMAND_LINE "freecell-assistant.exe"
!define WINDOWED "freecell-assistant-gui.exe"
!define WINDOWS "Software\Microsoft\Windows\CurrentVersion"
!define LISTING "${WINDOWS}\Uninstall\freecell-assistant"
!define STILL_RUNNING 3 ; an exit code

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "${NAME} ${VERSION}"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "${NAME} sits beside your FreeCell game and shows the next move.$\n$\n\
    It is installed for you alone, and appears in the Start menu. If you have it already, your \
    settings, decks and games are kept."
!define MUI_FINISHPAGE_RUN "$INSTDIR\${WINDOWED}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your settings, decks and games stay \
    in $LOCALAPPDATA\freecell-assistant."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Quit it \
            from its icon beside the clock, close its windows, and press Retry." /SD IDCANCEL IDRETRY`
            SetErrorLevel ${STILL_RUNNING}
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only what we put there, since /D can name a folder that holds more.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WINDOWED}"
    !insertmacro WaitUntilClosed "${COMMAND_LINE}"
    ${If} ${FileExists} "$INSTDIR\${WINDOWED}"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\licences"
    ${EndIf}
    Delete "$INSTDIR\${COMMAND_LINE}"
    Delete "$INSTDIR\${WINDOWED}"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${APP}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$PROFILE" ; where the shortcut starts, so that no saved file lands in the program
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\${WINDOWED}"

    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\${WINDOWED}"
    WriteRegStr HKCU "${LISTING}" Publisher "The ${NAME} authors"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"
    DeleteRegValue HKCU "${WINDOWS}\Run" "${NAME}" ; the app's own "start at login"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
