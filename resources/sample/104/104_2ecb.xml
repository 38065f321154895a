<!-- An invented news text, written and labelled by a language model (model-labelled). It is not part of ECB+. -->
<Document doc_name="104_2ecb.xml" doc_id="DOC104_2ecb">
<token t_id="1" sentence="0" number="0">A</token>
<token t_id="2" sentence="0" number="1">faulty</token>
<token t_id="3" sentence="0" number="2">boiler</token>
<token t_id="4" sentence="0" number="3">caused</token>
<token t_id="5" sentence="0" number="4">the</token>
<token t_id="6" sentence="0" number="5">fire</token>
<token t_id="7" sentence="0" number="6">that</token>
<token t_id="8" sentence="0" number="7">destroyed</token>
<token t_id="9" sentence="0" number="8">a</token>
<token t_id="10" sentence="0" number="9">paper</token>
<token t_id="11" sentence="0" number="10">mill</token>
<token t_id="12" sentence="0" number="11">in</token>
<token t_id="13" sentence="0" number="12">Dunmarrow</token>
<token t_id="14" sentence="0" number="13">on</token>
<token t_id="15" sentence="0" number="14">Saturday</token>
<token t_id="16" sentence="0" number="15">night</token>
<token t_id="17" sentence="0" number="16">,</token>
<token t_id="18" sentence="0" number="17">investigators</token>
<token t_id="19" sentence="0" number="18">said</token>
<token t_id="20" sentence="0" number="19">.</token>
<token t_id="21" sentence="1" number="0">Sixty</token>
<token t_id="22" sentence="1" number="1">firefighters</token>
<token t_id="23" sentence="1" number="2">battled</token>
<token t_id="24" sentence="1" number="3">the</token>
<token t_id="25" sentence="1" number="4">fire</token>
<token t_id="26" sentence="1" number="5">at</token>
<token t_id="27" sentence="1" number="6">the</token>
<token t_id="28" sentence="1" number="7">Dunmarrow</token>
<token t_id="29" sentence="1" number="8">mill</token>
<token t_id="30" sentence="1" number="9">for</token>
<token t_id="31" sentence="1" number="10">nine</token>
<token t_id="32" sentence="1" number="11">hours</token>
<token t_id="33" sentence="1" number="12">.</token>
<token t_id="34" sentence="2" number="0">Another</token>
<token t_id="35" sentence="2" number="1">fire</token>
<token t_id="36" sentence="2" number="2">had</token>
<token t_id="37" sentence="2" number="3">damaged</token>
<token t_id="38" sentence="2" number="4">the</token>
<token t_id="39" sentence="2" number="5">mill</token>
<token t_id="40" sentence="2" number="6">in</token>
<token t_id="41" sentence="2" number="7">1998</token>
<token t_id="42" sentence="2" number="8">.</token>
<Markables>
<NON_HUMAN_PART m_id="1">
  <token_anchor t_id="3"/>
</NON_HUMAN_PART>
<ACTION_CAUSATIVE m_id="2">
  <token_anchor t_id="4"/>
</ACTION_CAUSATIVE>
<ACTION_OCCURRENCE m_id="3">
  <token_anchor t_id="6"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="4">
  <token_anchor t_id="8"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="5">
  <token_anchor t_id="11"/>
</NON_HUMAN_PART>
<LOC_GEO m_id="6">
  <token_anchor t_id="12"/>
  <token_anchor t_id="13"/>
</LOC_GEO>
<TIME_OF_THE_DAY m_id="7">
  <token_anchor t_id="14"/>
  <token_anchor t_id="15"/>
  <token_anchor t_id="16"/>
</TIME_OF_THE_DAY>
<HUMAN_PART_PER m_id="8">
  <token_anchor t_id="18"/>
</HUMAN_PART_PER>
<ACTION_REPORTING m_id="9">
  <token_anchor t_id="19"/>
</ACTION_REPORTING>
<HUMAN_PART_PER m_id="10">
  <token_anchor t_id="22"/>
</HUMAN_PART_PER>
<ACTION_OCCURRENCE m_id="11">
  <token_anchor t_id="23"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="12">
  <token_anchor t_id="25"/>
</ACTION_OCCURRENCE>
<LOC_FAC m_id="13">
  <token_anchor t_id="26"/>
  <token_anchor t_id="27"/>
  <token_anchor t_id="28"/>
  <token_anchor t_id="29"/>
</LOC_FAC>
<TIME_DURATION m_id="14">
  <token_anchor t_id="30"/>
  <token_anchor t_id="31"/>
  <token_anchor t_id="32"/>
</TIME_DURATION>
<ACTION_OCCURRENCE m_id="15">
  <token_anchor t_id="35"/>
</ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="16">
  <token_anchor t_id="37"/>
</ACTION_OCCURRENCE>
<NON_HUMAN_PART m_id="17">
  <token_anchor t_id="39"/>
</NON_HUMAN_PART>
<TIME_DATE m_id="18">
  <token_anchor t_id="40"/>
  <token_anchor t_id="41"/>
</TIME_DATE>
<NON_HUMAN_PART m_id="19" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_boiler" instance_id="NON1041363059977"/>
<ACTION_OCCURRENCE m_id="20" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_fire" instance_id="ACT1041312597979"/>
<ACTION_OCCURRENCE m_id="21" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_destruction" instance_id="ACT1043744400153"/>
<NON_HUMAN_PART m_id="22" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_mill" instance_id="NON1040882943905"/>
<LOC_GEO m_id="23" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_town" instance_id="LOC1041510238640"/>
<TIME_OF_THE_DAY m_id="24" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_night" instance_id="TIM1040186005828"/>
<HUMAN_PART_PER m_id="25" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_investigators" instance_id="HUM1041410942634"/>
<ACTION_REPORTING m_id="26" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_blame" instance_id="ACT1043933375602"/>
<HUMAN_PART_PER m_id="27" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_firefighters" instance_id="HUM1043800031147"/>
<ACTION_OCCURRENCE m_id="28" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_fight" instance_id="ACT1040996569733"/>
<LOC_FAC m_id="29" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_site" instance_id="LOC1042141300720"/>
<TIME_DURATION m_id="30" RELATED_TO="" TAG_DESCRIPTOR="dunmarrow_hours" instance_id="TIM1042429979486"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="1" note="NON1041363059977">
  <source m_id="1"/>
  <target m_id="19"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="2" note="ACT1041312597979">
  <source m_id="3"/>
  <source m_id="12"/>
  <target m_id="20"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="3" note="ACT1043744400153">
  <source m_id="4"/>
  <target m_id="21"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="4" note="NON1040882943905">
  <source m_id="5"/>
  <source m_id="17"/>
  <target m_id="22"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="5" note="LOC1041510238640">
  <source m_id="6"/>
  <target m_id="23"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="6" note="TIM1040186005828">
  <source m_id="7"/>
  <target m_id="24"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="7" note="HUM1041410942634">
  <source m_id="8"/>
  <target m_id="25"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="8" note="ACT1043933375602">
  <source m_id="9"/>
  <target m_id="26"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="9" note="HUM1043800031147">
  <source m_id="10"/>
  <target m_id="27"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="10" note="ACT1040996569733">
  <source m_id="11"/>
  <target m_id="28"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="11" note="LOC1042141300720">
  <source m_id="13"/>
  <target m_id="29"/>
</CROSS_DOC_COREF>
<CROSS_DOC_COREF r_id="12" note="TIM1042429979486">
  <source m_id="14"/>
  <target m_id="30"/>
</CROSS_DOC_COREF>
</Relations>
</Document>
